"""A sheet with a name, a player, and whatever play has hung on it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

from bot.rules.facts import GM
from bot.rules.refusal import Refusal
from bot.rules.sheet.conditions import Bond, Condition
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import S
from bot.rules.sheet.treated import UNTREATED, Treated
from bot.rules.text.lines import Gauge


class NoCharacter(Refusal):
    """A refusal for want of a character. Its card offers to make one."""


@dataclass(frozen=True, kw_only=True)
class Character(Generic[S]):
    number: int
    name: str
    sheet: S
    owner: int | None = None
    """The player's user id; an NPC has none."""
    hidden: bool = False
    offered: bool = False
    """Whether it is an NPC that any player may take."""
    ally: bool = False
    """Whether it is an NPC that fights beside the party."""
    conditions: dict[str, Condition] = field(default_factory=dict)
    bonds: dict[str, Bond] = field(default_factory=dict)
    treated: Treated = UNTREATED
    charmed: bool = False
    """Whether a luck point has been spent on the next action."""
    auto_defend: bool = False

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def hostile(self) -> bool:
        """Whether they fight against the party, as an NPC does unless the GM says otherwise."""
        return self.npc and not (self.ally or self.offered)

    @property
    def audience(self) -> int | None:
        """Who may read a line that draws on this character's sheet."""
        return GM if self.npc else None

    @property
    def secret_conditions(self) -> str:
        """The conditions that only the GMs know of, in words. No gauge shows them."""
        return " · ".join(f"{c} (secret)" for c in self.conditions.values() if c.secret)

    def blocked_by(self, *blocks: str) -> Condition | None:
        for condition in self.conditions.values():
            if condition.blocks in blocks:
                return condition
        return None

    def can_act(self, rules: Ruleset) -> bool:
        """Whether neither wounds nor a condition have put them out."""
        return self.sheet.can_act(rules) and not self.blocked_by("acting")

    def can_attack(self, rules: Ruleset) -> bool:
        return self.sheet.can_act(rules) and not self.blocked_by("acting", "attacking")

    def gauges(self, rules: Ruleset) -> list[Gauge]:
        known = [condition for condition in self.conditions.values() if not condition.secret]
        every = [str(condition) for condition in known]
        if self.charmed:
            every.append("luck rides on the next action")
        outward = " · ".join(str(c) for c in known if not c.veiled)
        text = " · ".join(every)
        conditions = Gauge("conditions", text, text, outward, outward, wide=True)
        track, *pools = self.sheet.gauges(rules)
        counters = (Gauge(f"counter {k}", str(c), str(c)) for k, c in self.sheet.counters.items())
        return [track, conditions, *pools, *counters]

    @cached_property
    def _glances(self) -> dict[tuple[Ruleset, bool], str]:
        return {}

    def glance(self, rules: Ruleset, *, gm: bool) -> str:
        """How they fare, in a few words. The board is redrawn far more often than they change."""
        if (known := self._glances.get((rules, gm))) is not None:
            return known
        gauges = [gauge for gauge in self.gauges(rules) if not (self.npc and gauge.empty)]
        briefs = [g.outward_brief if self.npc and not gm else g.brief for g in gauges]
        if gm:
            briefs.append(self.secret_conditions)
        marks = ["hidden" if self.hidden else "", "ally" if self.npc and self.ally else ""]
        return self._glances.setdefault((rules, gm), " · ".join(filter(None, marks + briefs)))
