"""An uploaded file's bytes as text, however it was saved."""

import codecs
import re

from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAVE_AS_TEXT = N_("Save what it says as plain text, and upload that.")
_KINDS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
    (b"%PDF-",): "a PDF",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "an archive or an office document",
    (b"\x1f\x8b",): "a compressed file",
    (b"{\\rtf",): "a rich text document",
}
_COLOR = re.compile(r"\x1b\[[0-9;]{0,20}[mK]")
"""A terminal's colors, which Discord's `ansi` code blocks have too."""
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def require_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            "That file is too large: it has {size:,} bytes, and the limit is {limit} MB.",
            size=size,
            limit=limit >> 20,
        )


def decoded(data: bytes) -> str:
    for signatures, kind in _KINDS.items():
        if data.startswith(signatures):
            raise Refusal(
                "That file is {kind}, which I cannot read. {save_as_text}",
                kind=kind,
                save_as_text=_SAVE_AS_TEXT,
            )
    text = _text(data)
    text = text and _COLOR.sub("", text)
    if text is None or _CONTROL.search(text):
        raise Refusal("That is a binary file, not text. {save_as_text}", save_as_text=_SAVE_AS_TEXT)
    text = text.replace("\ufeff", "").replace("\x1a", "")
    if not text.strip():
        raise Refusal("That file is empty.")
    return text


def _text(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data:
        # In UTF-16 without its mark, Latin letters leave every other byte zero.
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) * 4 < len(data):
            return None
        encodings = ["utf-16-be" if even > odd else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
