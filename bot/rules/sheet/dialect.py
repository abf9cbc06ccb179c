"""A game's own ways of writing an entry, which the shared grammar of sheet text does not know."""

from dataclasses import dataclass
from typing import Any

from bot.rules.sheet.guesses import Guess, Meaning
from bot.rules.sheet.labels import Label
from bot.rules.sheet.ruleset import Ruleset


@dataclass(frozen=True)
class Understood:
    """The sheet with an entry on it, and anything that had to be assumed to get it there."""

    sheet: Any
    remark: str = ""
    guesses: tuple[Guess, ...] = ()


class Dialect:
    """Is shown a whole text, and then has the first try at each entry. This one takes none."""

    def __init__(self, text: str, rules: Ruleset) -> None:
        self.rules = rules

    @classmethod
    def standing_alone(cls, lines: list[str]) -> list[str]:
        """Return a line for each of a text's lines, respelled so that none leans on another."""
        return lines

    @classmethod
    def is_total(cls, name: str) -> bool:
        """Return whether a number of this folded name is worked out from traits, and is none."""
        return False

    @classmethod
    def in_full(cls, name: str) -> str:
        """Return a trait's name, if this is short for one."""
        return name

    def read(self, sheet: Any, entry: str, label: Label | None) -> Understood | None:
        """Read an entry that stands under this label, or under none."""
        return None

    def read_title(self, sheet: Any, part: str) -> Understood | None:
        """Read what stands beside the name in a sheet's title."""
        return None

    def read_name(self, sheet: Any, name: str) -> Understood | None:
        """Read what a character's own name says that they are."""
        return None

    def meanings(self, entry: str, label: Label | None) -> list[Meaning]:
        """Return what an entry that could not be read may have meant."""
        return []
