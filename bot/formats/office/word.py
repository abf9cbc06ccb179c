"""Word documents, with their text boxes, form controls and tracked insertions."""

import io
import re
from functools import partial

import docx
from lxml import etree

from bot.formats.office import tree
from bot.formats.office.pages import Opened
from bot.formats.office.tree import Element, ElementRole

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROLES = {
    **{"tbl": tree.TABLE, "tr": tree.ROW, "tc": tree.CELL, "tab": tree.TAB},
    **{"br": tree.BREAK, "cr": tree.BREAK, "noBreakHyphen": ElementRole(text="-")},
    **dict.fromkeys(("pPr", "rPr", "del", "moveFrom", "instrText"), tree.UNSEEN),
    # A drawing's measurements, and the second copy of a text box that older programs read.
    **dict.fromkeys(("positionH", "positionV", "sizeRelH", "sizeRelV", "Fallback"), tree.UNSEEN),
}


def read_document(data: bytes) -> Opened:
    document = docx.Document(io.BytesIO(data))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    # The library's own paragraphs leave out text boxes and form controls, so its XML is read.
    body = etree.fromstring(etree.tostring(document.element.body))
    return tree.as_text(body, partial(_find_role, styles))


def _read_value(element: Element, *path: str) -> str | None:
    found = element.find("/".join(_W + name for name in path))
    return None if found is None else str(found.get(f"{_W}val", "true"))


def _find_role(styles: dict[str, str], element: Element) -> ElementRole:
    tag = element.tag.rpartition("}")[2]
    if tag == "r":
        if _read_value(element, "rPr", "vanish") in ("true", "1"):
            return tree.UNSEEN
        return ElementRole(bold=_read_value(element, "rPr", "b") in ("true", "1"))
    if tag == "sdt" and _read_value(element, "sdtPr", "showingPlcHdr"):
        return tree.UNSEEN
    if tag != "p":
        return _ROLES.get(tag, tree.INLINE)
    style = styles.get(_read_value(element, "pPr", "pStyle") or "", "")
    if found := re.fullmatch(r"heading ([1-9])|title", style):
        return tree.heading(int(found[1] or 0) + 1)
    listed = _read_value(element, "pPr", "numPr", "numId") not in (None, "0")
    return tree.ITEM if listed or style.startswith("list bullet") else tree.PARAGRAPH
