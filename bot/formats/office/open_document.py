"""OpenDocument text, as LibreOffice and Google Docs save it."""

import io
import zipfile
from functools import partial

from lxml import etree

from bot.formats.office import tree
from bot.formats.office.pages import Opened
from bot.formats.office.tree import Element, ElementRole

_ROLES = {
    **{"table": tree.TABLE, "table-row": tree.ROW, "list-item": tree.ITEM},
    **{"table-cell": tree.CELL, "covered-table-cell": tree.CELL},
    **{"line-break": tree.BREAK, "tab": tree.TAB, "s": ElementRole(text=" ")},
    **dict.fromkeys(("annotation", "tracked-changes", "note", "table-of-content"), tree.UNSEEN),
    **dict.fromkeys(("title", "desc", "binary-data"), tree.UNSEEN),
}


def read_document(data: bytes) -> Opened:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parser = etree.XMLParser(resolve_entities=False)
        root = etree.fromstring(archive.read("content.xml"), parser)
    bold = {
        _read_attribute(style, "name")
        for style in root.iter("{*}style")
        if any(_read_attribute(child, "font-weight") == "bold" for child in style)
    }
    return tree.as_text(root.find("{*}body"), partial(_find_role, bold))


def _read_attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _find_role(bold: set[str], element: Element) -> ElementRole:
    tag, style = element.tag.rpartition("}")[2], _read_attribute(element, "style-name")
    if tag == "h":
        return tree.heading(int(_read_attribute(element, "outline-level") or 1) + 1)
    if tag == "p":
        return tree.heading(1) if style == "Title" else ElementRole("paragraph", bold=style in bold)
    return ElementRole(bold=style in bold) if tag == "span" else _ROLES.get(tag, tree.INLINE)
