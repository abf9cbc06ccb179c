"""Excel and OpenDocument workbooks: a page for each sheet."""

import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bot.formats.office.pages import Opened, Page, join_cells
from bot.rules.refusal import Refusal
from bot.rules.text.messages import _, shorten

MAX_SHEETS = 250


def read_document(data: bytes) -> Opened:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = [tab for tab in workbook.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    if len(tabs) > MAX_SHEETS:
        raise Refusal(
            "A workbook can have up to {limit} sheets; this has {count:,}.",
            limit=MAX_SHEETS,
            count=len(tabs),
        )
    pages, remarks = [], []
    for tab in tabs:
        if tab.visible != SheetVisibleEnum.Visible:
            remarks.append(_("The hidden sheet “{tab}” is left out.", tab=shorten(tab.name)))
            continue
        rows = workbook.get_sheet_by_name(tab.name).to_python()
        text = join_cells([_format_cell(value) for value in row] for row in rows)
        if text.strip():
            pages.append(Page(text, tab.name))
    return Opened(tuple(pages), tuple(remarks))


def _format_cell(value: object) -> str:
    """Return a cell's text. A workbook holds every number as a fraction, and a list as lines."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    lines = [" ".join(line.split()) for line in str(value).splitlines() if line.strip()]
    listing = all(line[0].isupper() and line[-1] not in ".,;:" for line in lines)
    return (", " if listing else " ").join(lines)
