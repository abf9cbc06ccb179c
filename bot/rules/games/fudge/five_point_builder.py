"""Making a Five-Point Fudge character: points to groups, and then skills for their places."""

from functools import cached_property

from bot.rules.games.fudge import five_point
from bot.rules.games.fudge.creation import over_caps
from bot.rules.games.fudge.five_point import (
    FAULTS,
    FREE_LEVELS,
    GIFTS,
    PACKAGES,
    POINTS,
    assign_places,
)
from bot.rules.games.fudge.sheet import CAPS, FAIR, FudgeSheet
from bot.rules.games.fudge.steps import ATTRIBUTE, FAULT, GIFT, SKILL, FudgeBuilder
from bot.rules.games.making import stock
from bot.rules.games.making.picks import Picks, shuffle_by_seed, under
from bot.rules.games.making.steps import Several, Step
from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_, _, join_and, join_or, ngettext
from bot.rules.text.names import fold

GROUP = "group"
"""Its value is a place in `PACKAGES`."""


def _topic(group: str) -> str:
    return f"{SKILL} {group}"


class FivePointBuilder(FudgeBuilder):
    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        skills = five_point.skill_list(self.rules)
        return stock.skill_groups(skills, FudgeSheet.attributes(self.rules))

    def _places(self, package: int) -> list[int]:
        """A place at or below the default level would buy nothing."""
        ladder, default = self.rules.ladder, self.rules.default_skill
        levels = (min(level, ladder.highest) for level in PACKAGES[package].places)
        return [level for level in levels if level > default and level >= ladder.lowest]

    def _open(self, picks: Picks, group: str) -> five_point.Levels | None:
        places = self._places(under(picks, GROUP)[group])
        return assign_places(under(picks, _topic(group)).values(), places)

    def _points(self, picks: Picks) -> int:
        return sum(PACKAGES[package].points for package in under(picks, GROUP).values())

    def steps(self, picks: Picks) -> list[Step]:
        rules = self.rules
        packages = {
            place: ngettext(
                "at {count} point: {places}",
                "at {count} points: {places}",
                package.points,
                places=package.format_places(rules),
            )
            for place, package in enumerate(PACKAGES)
        }
        groups = Several(GROUP, _("Groups"), _("Add a group"), {"": list(self._groups)}, packages)
        sharing = _(
            "Share {points} points among at least two groups, with at most {most_in_one} in one. "
            "Choose a group, then its points.",
            points=POINTS,
            most_in_one=five_point.MOST_IN_ONE,
        )
        raising = _(
            "Raise them by {free_levels} levels in all. Lowering one gives a level back.",
            free_levels=FREE_LEVELS,
        )
        return [
            self.attribute_step(raising),
            Step(N_("Skill groups"), sharing, [groups]),
            *(self._skill_step(picks, group) for group in under(picks, GROUP)),
            *self.last_steps(
                _("Take {gifts} gifts and {faults} faults.", gifts=GIFTS, faults=FAULTS)
            ),
        ]

    def _skill_step(self, picks: Picks, group: str) -> Step:
        topic, rules = _topic(group), self.rules
        elsewhere = {fold(p.name) for p in picks if p.topic.startswith(SKILL) and p.topic != topic}
        names = [name for name in self._groups.get(group, ()) if fold(name) not in elsewhere]
        levels = stock.ladder_from(rules, rules.default_skill + 1)
        skills = Several(
            topic, _("Skills"), _("Add a skill"), {"": names}, levels, [*levels], _("Other skill…")
        )
        free = [rules.ladder.name(level) for level in reversed(self._open(picks, group) or ())]
        advice = _("Every place is taken.")
        if free:
            advice = _("Each skill takes the best open place: {places}.", places=join_and(free, 9))
        heading = _("{group} skills", group=group)
        return Step(f"{group} skills", advice, [skills], heading=heading)  # data

    def named(self, topic: str, typed: str) -> str:
        name = super().named(topic, typed)
        homes = [group for group, names in self._groups.items() if stock.among([name], names)]
        if topic.startswith(SKILL) and homes and topic not in map(_topic, homes):
            raise Refusal(
                "{name} belongs to {groups}. Give that group a point first.",
                name=name,
                groups=join_or(homes),
            )
        return name

    def affords(self, picks: Picks) -> bool:
        groups, sheet = under(picks, GROUP), self.sheet(picks)
        skills = [pick for pick in picks if pick.topic.startswith(SKILL)]
        return (
            self._points(picks) <= POINTS
            and len(under(picks, FAULT)) <= FAULTS
            and len({fold(skill.name) for skill in skills}) == len(skills)
            and {skill.topic for skill in skills} <= set(map(_topic, groups))
            and all(self._open(picks, group) is not None for group in groups)
            and not five_point.Audit(sheet, self.rules).overspent()
            and not over_caps(sheet, self.rules[CAPS], self.rules)
        )

    def left(self, picks: Picks) -> str:
        places = sum(len(self._open(picks, group) or ()) for group in under(picks, GROUP))
        levels = FREE_LEVELS - sum(under(picks, ATTRIBUTE).values())
        parts = (
            _("{left} of {budget} points", left=POINTS - self._points(picks), budget=POINTS),
            ngettext("{count} attribute level", "{count} attribute levels", levels),
            ngettext("{count} skill", "{count} skills", places),
            ngettext("{count} gift", "{count} gifts", GIFTS - len(under(picks, GIFT))),
            ngettext("{count} fault", "{count} faults", FAULTS - len(under(picks, FAULT))),
        )
        return " · ".join(parts)

    def fill_in(self, picks: Picks, seed: str) -> Picks:
        untouched = [
            n for n in shuffle_by_seed(self.attributes, seed) if n not in under(picks, ATTRIBUTE)
        ]
        for level in range(FAIR + 1, self.rules.ladder.highest + 1):
            for name in untouched[:8]:
                picks = self.taking(picks, ATTRIBUTE, name, [level])
        picks = self._with_groups(picks, seed)
        for group in under(picks, GROUP):
            for name in self.preferred(picks, self._groups[group], seed):
                if not (free := self._open(picks, group)):
                    break
                least = min(self._places(under(picks, GROUP)[group]))
                picks = self.taking(picks, _topic(group), name, range(free[-1], least - 1, -1))
        picks = self.with_some(picks, FAULT, FAULTS, seed)
        return self.add_equipment(self.with_some(picks, GIFT, len(under(picks, FAULT)), seed))

    def _with_groups(self, picks: Picks, seed: str) -> Picks:
        """New groups take two points each, and any still left go to those that can use them."""
        chosen = list(under(picks, GROUP))
        fresh = [group for group in shuffle_by_seed(self._groups, seed) if group not in chosen][
            :POINTS
        ]
        fresh.sort(key=lambda group: not stock.among(stock.SWORD.skills, self._groups[group]))
        for most in (2, five_point.MOST_IN_ONE):
            for group in fresh + chosen if most > 2 else fresh:
                held = under(picks, GROUP).get(group)
                least = 0 if held is None else PACKAGES[held].points
                size = len(self._groups[group])
                larger = [n for n, each in enumerate(PACKAGES) if least < each.points <= most]
                larger.sort(key=lambda n: (-PACKAGES[n].points, len(PACKAGES[n].places) > size))
                picks = self.taking(picks, GROUP, group, larger)
        return picks
