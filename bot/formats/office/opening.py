"""Telling a file's format from its content, and opening it with that format's library."""

import io
import re
import zipfile
from dataclasses import replace
from importlib import import_module

from bot.formats.decoding import decode_file, require_size
from bot.formats.office.pages import Opened, Page
from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_, _

MAX_DOCUMENT = 10 << 20
MAX_UNPACKED = 50 << 20
MAX_TEXT = 1 << 20

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(
    r"\s*+(?=<[a-z!?]).{0,200000}?<(?:!doctype html|html|head|meta|body|div|table|h[1-6]|p|ul)\b",
    re.IGNORECASE | re.DOTALL,
)
_TITLES = {
    "workbook": N_("spreadsheet"),
    "word": N_("Word document"),
    "open_document": N_("OpenDocument text"),
    "rich_text": N_("rich text document"),
    "pdf": N_("PDF"),
    "web_page": N_("web page"),
}
"""Each module of this package that has a `read_document`, and what people call its files."""


def is_document(data: bytes) -> bool:
    """Return whether it may take a library to open. This looks only at the first bytes."""
    start = data[:1_024].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith((_ZIP, _OLD_OFFICE, b"%PDF-", b"{\\rtf", b"<"))


def open_file(data: bytes, encoding: str = "") -> Opened:
    """Return a file's pages. `encoding` is that of a text or a web page, where it is known."""
    require_size(len(data), MAX_DOCUMENT)
    if not is_document(data):
        require_size(len(data), MAX_TEXT)
        text, assumed = decode_file(data, encoding)
    elif kind := _find_kind(data):
        return _open_document(kind, data)
    else:
        # Markup may declare any encoding, and chardet heeds only those that it may choose.
        text, assumed = decode_file(data, encoding, among=None)
        if _WEB_PAGE.match(text):
            return replace(_open_document("web_page", text.encode()), assumed=assumed)
        require_size(len(data), MAX_TEXT)
    return Opened((Page(text),), assumed=assumed)


def _open_document(kind: str, data: bytes) -> Opened:
    title, module = _(_TITLES[kind]), import_module(f"{__package__}.{kind}")
    try:
        document: Opened = module.read_document(data)
    except (Refusal, MemoryError, KeyboardInterrupt):
        raise
    except BaseException:
        # A damaged file can make a parser raise anything, and Rust's panics are no `Exception`.
        raise Refusal(
            "That {kind} is damaged or locked, so I cannot open it. "
            "Save it again with no password, or paste its text.",
            kind=title,
        ) from None
    if sum(len(page.text) for page in document.pages) > MAX_TEXT:
        raise Refusal(
            "That {kind} has over {limit:,} characters, which is the limit.",
            kind=title,
            limit=MAX_TEXT,
        )
    if not any(page.text.strip() for page in document.pages):
        raise Refusal("That {kind} has no text in it. I cannot read pictures.", kind=title)
    return document


def _find_kind(data: bytes) -> str | None:
    start = data[:1_024].lstrip(b"\xef\xbb\xbf \t\r\n")
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"{\\rtf"):
        return "rich_text"
    if data.startswith(_ZIP):
        return _find_zipped_kind(data)
    if data.startswith(_OLD_OFFICE):
        if "Workbook".encode("utf-16-le") in data:
            return "workbook"
        raise Refusal(
            "That is an old office document, or one with a password. "
            "Save it as .docx or .xlsx with no password, or paste its text."
        )
    return None


def _find_zipped_kind(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(
                    "That file is too large: unpacked, it is over {limit} MB.",
                    limit=MAX_UNPACKED >> 20,
                )
            kind = archive.read("mimetype") if "mimetype" in names else b""
    except (Refusal, MemoryError):
        raise
    except Exception:
        raise Refusal("That office document or archive is damaged. Save it again.") from None
    if b"opendocument.spreadsheet" in kind or any(name.startswith("xl/") for name in names):
        return "workbook"
    if b"opendocument.text" in kind:
        return "open_document"
    if any(name.startswith("word/") for name in names):
        return "word"
    raise Refusal(
        "That file is an archive, or an office document that I cannot read. "
        "I open .docx, .odt, .rtf, .xlsx, .ods, PDF, HTML and text."
    )
