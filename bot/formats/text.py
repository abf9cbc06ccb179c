"""Sheet text: entries split by semicolons, commas or lines."""

import re
from dataclasses import dataclass

from bot.rules.labels import Label, Listed
from bot.rules.names import fold, shorten
from bot.rules.parts import Trait
from bot.rules.refusal import Refusal
from bot.rules.settings import HouseRules
from bot.rules.sheet import Sheet

MAX_TEXT = 6_000


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    name: str | None = None


def read_text(text: str, sheet: Sheet, rules: HouseRules) -> Reading:
    """Apply sheet text on top of a sheet."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"Sheet text can have up to {MAX_TEXT:,} characters.")
    labels: dict[str, Label] = {s: label for label in sheet.labels for s in label.spellings}
    name = None
    for entry in filter(None, map(str.strip, re.split(r"[;\n]|,(?![^()]*\))", text))):
        head, colon, rest = (part.strip() for part in entry.partition(":"))
        if entry.startswith("-"):
            label = labels.get(fold(head[1:]))
            if isinstance(label, Listed) and colon:
                sheet = sheet.without(rest, label.name)
            else:
                sheet = label.cleared(sheet) if label else sheet.without(entry[1:])
        elif colon and fold(head) == "name":
            name = rest
        elif colon and fold(head) in labels:
            sheet = labels[fold(head)].put(sheet, rest)
        else:
            trait, _, word = entry.rpartition(":" if colon else " ")
            level = sheet.ladder.read(word)
            if level is None and fold(word) != "non-existent":
                raise Refusal(f"I cannot read “{shorten(entry)}”. Write it as `Sword: Good`.")
            sheet = sheet.with_trait(Trait(trait, level))
    return Reading(sheet, name)
