"""An edit's dashes: `-Sword`, `-Weapon: Sword` and `-Gifts`."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from bot.formats.sheet_text import prose
from bot.formats.sheet_text.draft import Draft
from bot.formats.sheet_text.markup import SourceLine
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import keyboard, unquoted
from bot.rules.refusal import Refusal
from bot.rules.sheet.counter_label import COUNTER
from bot.rules.sheet.labels import Label, Listed
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold, pick, strip_accents

_FIELDS = ("traits", "counters", "features")
"""Of two entries with one name, the one in the earlier field goes first."""


class _Listing(NamedTuple):
    field: str
    key: str
    kind: str
    name: str
    folded: str


def _loosely(name: str) -> str:
    return strip_accents(fold(name).strip('"').strip())


class Removals:
    """Each name on the sheet is indexed once, so a removal costs the same on any sheet."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._words = draft, draft.words
        self._indexed: dict[str, set[str]] = {field: set() for field in _FIELDS}
        self._by_spelling: defaultdict[str, list[_Listing]] = defaultdict(list)
        self._by_name: defaultdict[str, list[_Listing]] = defaultdict(list)

    def take(self, entry: Phrase, line: SourceLine, *, in_list: bool) -> bool:
        """Carry out an entry if it is a removal. In a list, a dash may be only a bullet."""
        dash = keyboard(entry.text[:2]) if entry.joint else line.bullet
        if not re.match(r"-(?![0-9])", dash):
            return False
        text = entry.text[1:].strip() if entry.joint else entry.text
        listing = in_list and not entry.joint
        if not (listing and dash == "- ") and self._has(unquoted(text)):
            self._remove(unquoted(text), None)
            return True
        if listing or (dash == "- " and (self._words.is_entry(text) or prose.is_sentence(text))):
            return False
        label, name = self._words.labelled(text) or (self._words.heading(text), "")
        if not isinstance(label, Label):
            self._remove(unquoted(text), None)
        elif not unquoted(name):
            self._draft.clear(label)
        elif isinstance(label, Listed) or label is COUNTER:
            self._remove(unquoted(name), label.name)
        else:
            raise Refusal(
                "`-{label}` alone clears it; then give what should stay.", label=label.name
            )
        return True

    def _entries(self, field: str) -> dict[str, Any]:
        entries: dict[str, Any] = getattr(self._draft.sheet, field)
        return entries

    def _catch_up(self) -> None:
        """Index what has come onto the sheet, under its name and each start of it: `Lore`."""
        for field, indexed in self._indexed.items():
            entries = self._entries(field)
            for key in sorted(entries.keys() - indexed):
                indexed.add(key)
                name = entries[key].name
                kind = COUNTER.name if field == "counters" else getattr(entries[key], "kind", "")
                listing = _Listing(field, key, kind, name, key.removeprefix(f"{kind}:"))
                short = _loosely(shorten(name))
                starts = (short[: cut.start()] for cut in re.finditer(" ?[(/:]", short))
                self._by_name[listing.folded].append(listing)
                for spelling in {short, *starts}:
                    self._by_spelling[spelling].append(listing)

    def _present(self, listings: list[_Listing], kind: str | None) -> list[_Listing]:
        return [x for x in listings if kind in (None, x.kind) and x.key in self._entries(x.field)]

    def _has(self, name: str) -> bool:
        self._catch_up()
        return bool(self._present(self._by_name[fold(name)], None))

    def _remove(self, name: str, kind: str | None) -> None:
        self._catch_up()
        found = self._present(self._by_name[fold(name)], kind)
        found = found or self._present(self._by_spelling[_loosely(name)], kind)
        if len({listing.folded for listing in found}) != 1:
            everything = [x for listings in self._by_name.values() for x in listings]
            names = {shorten(x.name): None for x in found or self._present(everything, kind)}
            meant = pick(name, names, _("entry on the sheet called"))
            raise Refusal("Did you mean to remove {meant}? Type its whole name.", meant=meant)
        gone = min(found, key=lambda listing: _FIELDS.index(listing.field))
        kept = dict(self._entries(gone.field))
        del kept[gone.key]
        changed: dict[str, Any] = {gone.field: kept}
        self._draft.sheet = replace(self._draft.sheet, **changed)
