"""What play hangs on a character: conditions, and holds on others."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.text.messages import N_, _, format_signed, join_and, ngettext
from bot.rules.text.names import fold

Lasts = Literal["fight", "removed", "roll", "rest", "rounds", "turns"]
"""`rounds` end as the bearer's turn comes up in a later round, and `turns` as one is over."""

Side = Literal["", "offense", "defense"]
"""The part that a roll plays in an attack, if any."""

_SIDES = {"": "", "offense": N_("offense"), "defense": N_("defense")}

MAX_ROUNDS = 100

SIDE_WORDS: dict[str, Side] = {
    **dict.fromkeys(("attack", "attacks", "attacking", "offense", "offence"), "offense"),
    **dict.fromkeys(("defense", "defenses", "defence", "defences", "defending"), "defense"),
}
"""What a condition may list among its traits to weigh on that side of an attack."""


@dataclass(frozen=True, slots=True)
class Condition:
    """A named modifier on all traits, or on some. A `veiled` one is kept from the players."""

    name: str
    modifier: int
    traits: tuple[str, ...] = ()
    lasts: Lasts = "fight"
    veiled: bool = False
    left: int = 0
    """For `turns`: how many of the bearer's it lasts through."""
    until: int = 0
    """For `rounds`: the round in which it ends."""
    side: Side = ""
    """The one side of an attack that it weighs on, and then on no other roll."""
    blocks: Literal["", "attacking", "acting"] = ""
    secret: bool = False
    """Whether only the GMs know of it, even on a player's character."""

    @property
    def key(self) -> str:
        """A secret one has its own, so that a player who uses its name does not run into it."""
        return f"{fold(self.name)}\nsecret" if self.secret else fold(self.name)

    def __str__(self) -> str:
        terms = [join_and(self.traits) if self.traits else "", _(_SIDES[self.side])]
        if self.blocks:
            terms.append(_("cannot act") if self.blocks == "acting" else _("cannot attack"))
        if self.timed and self.until:
            terms.append(_("until round {round}", round=self.until))
        elif self.timed:
            terms.append(ngettext("{count} turn", "{count} turns", self.left))
        name = f"{self.name} {format_signed(self.modifier)}" if self.weighs else self.name
        return f"{name} ({', '.join(filter(None, terms))})" if any(terms) else name

    @property
    def weighs(self) -> bool:
        """Whether it shows among a roll's modifiers. One that only blocks does not."""
        return bool(self.modifier or not self.blocks)

    @property
    def timed(self) -> bool:
        return self.lasts in ("rounds", "turns")

    @property
    def ends_with_fight(self) -> bool:
        return self.lasts == "fight" or self.timed or bool(self.side)

    def affects(self, *traits: str, side: Side = "") -> bool:
        """`Area Knowledge` covers `Area Knowledge (Paris)` and `Area Knowledge: Paris` too."""
        if side and any(SIDE_WORDS.get(fold(own)) == side for own in self.traits):
            return True
        return not self.traits or any(
            fold(trait) == own or fold(trait).startswith((f"{own} (", f"{own}:"))
            for own in map(fold, self.traits)
            for trait in traits
        )


@dataclass(frozen=True, slots=True)
class Bond:
    """A lasting hold on another character, such as an attunement or a Geas."""

    kind: str
    other: int
    strength: int = 0
    days: int = 0
    alert: bool = False

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.other}"

    def format_name(self, name: str) -> str:
        terms = [format_signed(self.strength)] if self.strength else []
        if self.days:
            terms.append(ngettext("{count} day", "{count} days", self.days))
        return f"{self.kind}: {name}" + (f" ({', '.join(terms)})" if terms else "")
