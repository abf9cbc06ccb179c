"""A PDF's text, in the order it was written, and whatever was typed into its form."""

import io
import math
import re
from typing import Any

from pypdf import PageObject, PdfReader, mult

from bot.formats.office import pdf_layout
from bot.formats.office.pages import Opened, Page
from bot.formats.office.pdf_layout import PrintedLine, Run
from bot.rules.refusal import Refusal
from bot.rules.text.messages import _, join_and, shorten

MAX_PAGES = 200

Matrix = list[float]


def read_document(data: bytes) -> Opened:
    reader = PdfReader(io.BytesIO(data))
    if len(reader.pages) > MAX_PAGES:
        raise Refusal(
            "A PDF can have up to {limit} pages; this has {count:,}.",
            limit=MAX_PAGES,
            count=len(reader.pages),
        )
    texts, margins = _read_pages(reader)
    fields = (reader.get_form_text_fields() or {}).items()
    filled = [f"{name}: {value}" for name, value in fields if value and str(value).strip()]
    if not any(texts) and not filled:
        raise Refusal(
            "That PDF has no text in it: it is a scan or a picture, which I cannot read. "
            "Use the document that it was made from, or type the sheet."
        )
    remarks = []
    if blank := [str(n) for n, text in enumerate(texts, 1) if not text]:
        remarks.append(
            _("These pages have no text, and may be scans: {pages}.", pages=join_and(blank))
        )
    if margins:
        titles = join_and((f"“{shorten(text, 40)}”" for text in margins), most=4)
        remarks.append(_("The pages' headers and footers are left out: {titles}.", titles=titles))
    if filled:
        remarks.append(
            _("What was typed into the PDF's form is read under the names of its fields.")
        )
    return Opened((Page("\n".join([*filled, *texts])),), tuple(remarks))


def _read_pages(reader: PdfReader) -> tuple[list[str], list[str]]:
    """Return each page's text, and the headers and footers that were taken off."""
    pages = [pdf_layout.group_lines(_read_runs(page)) for page in reader.pages]
    body = pdf_layout.find_body_size(pages)
    sizes = sorted({line.size for lines in pages for line in lines}, reverse=True)
    texts, margins = [], dict[str, None]()
    for number, (page, lines) in enumerate(zip(reader.pages, pages, strict=True), 1):
        lines = _drop_page_number(lines, number)
        running = pdf_layout.find_margin_lines(lines, float(page.mediabox.height), body)
        margins |= dict.fromkeys(line.text for line in running)
        kept = [line for line in lines if line not in running]
        texts.append("\n".join(pdf_layout.mark_up_lines(kept, body, sizes)))
    return texts, list(margins)


def _read_runs(page: PageObject) -> list[Run]:
    runs = []

    def visit(text: str, on_page: Matrix, in_text: Matrix, font: Any, size: float) -> None:
        __, __, slant, height, x, y = mult(in_text, on_page)
        bold = "bold" in str((font or {}).get("/BaseFont", "")).lower()
        runs.append(Run(text, x, y, round(size * math.hypot(slant, height), 1), bold))

    page.extract_text(visitor_text=visit)
    return runs


def _drop_page_number(lines: list[PrintedLine], number: int) -> list[PrintedLine]:
    """Return a page without its number, which would be read as a level."""
    footer = re.compile(rf"(?:page |- ?)?{number}(?: ?-| of [0-9]+| ?/ ?[0-9]+)?", re.IGNORECASE)
    lines = list(lines)
    for end in (-1, 0):
        if lines and footer.fullmatch(lines[end].text):
            del lines[end]
    return lines
