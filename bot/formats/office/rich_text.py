"""Rich text. Its tables come out with bars between the cells."""

from striprtf.striprtf import rtf_to_text

from bot.formats.office.pages import Opened, Page


def read_document(data: bytes) -> Opened:
    text: str = rtf_to_text(data.decode("cp1252", "replace"), errors="replace")  # type: ignore[no-untyped-call]
    # The format spells an emoji as two halves.
    return Opened((Page(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")),))
