"""An entry that could be read in several ways, with what each way would put on the sheet."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot.rules.sheet.contents import Contents
from bot.rules.sheet.labels import NOTES
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.traits import Feature, Trait
from bot.rules.text.names import fold, tidy

S = TypeVar("S", bound=Contents)


@dataclass(frozen=True, slots=True)
class Meaning:
    label: str
    traits: tuple[Trait, ...] = ()
    features: tuple[Feature, ...] = ()
    note: str = ""

    def put_on(self, sheet: S, rules: Ruleset) -> S:
        for trait in self.traits:
            sheet = sheet.with_trait(trait)
        for feature in self.features:
            sheet = sheet.with_feature(feature)
        return NOTES.put(sheet, self.note, rules)

    def taken_off(self, sheet: S) -> S:
        traits = {fold(trait.name) for trait in self.traits}
        features = {feature.key for feature in self.features}
        return replace(
            sheet,
            traits={key: each for key, each in sheet.traits.items() if key not in traits},
            features={key: each for key, each in sheet.features.items() if key not in features},
            notes=_remove_note(sheet.notes, tidy(self.note)),
        )


def _remove_note(notes: str, note: str) -> str:
    """A note is a paragraph, or else the end or the middle of one."""
    paragraphs = notes.split("\n")
    if note in paragraphs:
        paragraphs.remove(note)
    elif note:
        for place, paragraph in enumerate(paragraphs):
            before, found, after = paragraph.rpartition(note)
            if found:
                paragraphs[place] = (before.rstrip(",; ") + after).lstrip(",; ")
                break
    return "\n".join(filter(None, paragraphs))


@dataclass(frozen=True, slots=True)
class Guess:
    text: str
    """The entry as it was written."""
    remark: str
    """What the preview says of it until it is corrected."""
    meanings: tuple[Meaning, ...]
    chosen: int = 0

    @property
    def meaning(self) -> Meaning:
        return self.meanings[self.chosen]

    def choose_meaning(self, sheet: S, chosen: int, rules: Ruleset) -> tuple[Self, S]:
        sheet = self.meanings[chosen].put_on(self.meaning.taken_off(sheet), rules)
        return replace(self, chosen=chosen, remark=""), sheet
