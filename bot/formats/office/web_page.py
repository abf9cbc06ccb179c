"""HTML as programs and sites save it, without its menus and hidden properties."""

import re

from lxml import html

from bot.formats.office import tree
from bot.formats.office.pages import Opened
from bot.formats.office.tree import Element, ElementRole

_UNSEEN = "head title script style xml template noscript svg iframe nav menu footer button"
_BLOCKS = (
    "p div section article header main aside blockquote pre ul ol dl dt dd form fieldset legend "
    "center address details summary figure figcaption hr"
)
_ROLES = {
    **dict.fromkeys(_UNSEEN.split(), tree.UNSEEN),
    **dict.fromkeys(_BLOCKS.split(), tree.PARAGRAPH),
    **{f"h{level}": tree.heading(level) for level in range(1, 7)},
    **{"table": tree.TABLE, "tr": tree.ROW, "td": tree.CELL, "th": tree.CELL, "li": tree.ITEM},
    **{"br": tree.BREAK, "b": ElementRole(bold=True), "strong": ElementRole(bold=True)},
}
_FURNITURE = re.compile(
    r"(?:(?:site|main|top|page|side)[-_]?)?(?:nav(?:bar|igation)?|menu|breadcrumbs?|footer)"
    r"|toc|banner|search|contentinfo|mw-editsection",
    re.IGNORECASE,
)
_HIDDEN = re.compile(
    r"display: ?none|visibility: ?hidden|mso-hide: ?all|mso-element: ?(?:header|footer)",
    re.IGNORECASE,
)


def read_document(data: bytes) -> Opened:
    """Return the text of a page that is in UTF-8, whatever it declares."""
    parser = html.HTMLParser(encoding="utf-8")
    page: Element = html.document_fromstring(data, parser)
    mains = page.xpath("//main | //*[@role='main']")
    content = mains[0] if len(mains) == 1 and _holds_title(mains[0], page) else page
    for element in list(content.iter()):
        _arrange(element)
    return tree.as_text(content, _find_role)


def _holds_title(main: Element, page: Element) -> bool:
    """Return whether the page's title, if any, is in its main part. A name may stand above it."""
    return bool(main.xpath(".//h1") or not page.xpath("//h1"))


def _arrange(element: Element) -> None:
    """Lay the text out as a browser does."""
    parent = element.getparent()
    if element.tail and parent is not None and not _is_preformatted(parent):
        element.tail = re.sub(r"\s+", " ", element.tail)
    if isinstance(element.tag, str) and element.text and not _is_preformatted(element):
        element.text = re.sub(r"\s+", " ", element.text)
    if element.tag == "caption" and parent.tag == "table":
        element.tag = "p"
        parent.addprevious(element)


def _is_preformatted(element: Element) -> bool:
    tags = ("pre", "textarea")
    return element.tag in tags or next(element.iterancestors(*tags), None) is not None


def _is_menu(element: Element) -> bool:
    """Return whether it is only links. Under a heading, those are gifts linked to their rules."""
    if element.tag not in ("ul", "ol", "div", "p", "table", "center"):
        return False
    if len(element.xpath(".//a[@href]")) < 2:
        return False
    if re.search(r"\w", "".join(element.xpath(".//text()[not(ancestor::a)]"))):
        return False
    above = next(element.itersiblings("*", preceding=True), None)
    if above is None:
        return True
    return not (re.fullmatch("h[2-6]", above.tag) or above.text_content().strip().endswith(":"))


def _is_furniture(element: Element) -> bool:
    if element.tag in ("html", "body"):
        return False
    names = " ".join(element.get(name, "") for name in ("id", "class", "role")).split()
    # LibreOffice marks a page's header and footer so.
    if element.get("title", element.get("type", "")).lower() in ("header", "footer"):
        return True
    if any(map(_FURNITURE.fullmatch, names)) or _is_menu(element):
        return True
    # A site's own title stands beside its menu.
    return element.tag == "header" and bool(element.xpath(".//nav | .//h1/a"))


def _find_role(element: Element) -> ElementRole:
    tag = element.tag
    hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
    if hidden or _is_furniture(element) or (tag.startswith(("o:", "w:")) and tag != "o:p"):
        return tree.UNSEEN
    if tag == "input" and element.get("type", "text") in ("text", "number"):
        return ElementRole(text=f" {element.get('value', '')} ")
    if tag == "option" and "selected" not in element.attrib:
        return tree.UNSEEN
    return _ROLES.get(tag, tree.INLINE)
