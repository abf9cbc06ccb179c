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
from bot.rules.games.making.picks import Picks, get_values, shuffle_by_seed
from bot.rules.games.making.steps import Several, Step, ask_skills
from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_, _, join_and, join_or, ngettext
from bot.rules.text.names import fold

GROUP = "group"
"""Its value is a place in `PACKAGES`."""


def _name_topic(group: str) -> str:
    return f"{SKILL} {group}"


class FivePointBuilder(FudgeBuilder):
    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        skills = five_point.choose_skill_list(self.rules)
        return stock.group_skills(skills, FudgeSheet.attributes(self.rules))

    def _list_places(self, package: int) -> list[int]:
        """A place at or below the default level would buy nothing."""
        ladder, default = self.rules.ladder, self.rules.default_skill
        levels = (min(level, ladder.highest) for level in PACKAGES[package].places)
        return [level for level in levels if level > default and level >= ladder.lowest]

    def _list_open(self, picks: Picks, group: str) -> five_point.Levels | None:
        places = self._list_places(get_values(picks, GROUP)[group])
        return assign_places(get_values(picks, _name_topic(group)).values(), places)

    def _count_points(self, picks: Picks) -> int:
        return sum(PACKAGES[package].points for package in get_values(picks, GROUP).values())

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
            "Share {points} points among at least two groups, with at most {most} in one. "
            "Choose a group, then its points.",
            points=POINTS,
            most=five_point.MOST_IN_ONE,
        )
        raising = _(
            "Raise them by {levels} levels in all. Lowering one gives a level back.",
            levels=FREE_LEVELS,
        )
        return [
            self.make_attribute_step(raising),
            Step(N_("Skill groups"), sharing, [groups]),
            *(self._make_skill_step(picks, group) for group in get_values(picks, GROUP)),
            *self.make_last_steps(
                _("Take {gifts} gifts and {faults} faults.", gifts=GIFTS, faults=FAULTS)
            ),
        ]

    def _make_skill_step(self, picks: Picks, group: str) -> Step:
        topic, rules = _name_topic(group), self.rules
        elsewhere = {fold(p.name) for p in picks if p.topic.startswith(SKILL) and p.topic != topic}
        names = [name for name in self._groups.get(group, ()) if fold(name) not in elsewhere]
        levels = stock.list_levels(rules, rules.default_skill + 1)
        skills = ask_skills(topic, {"": names}, levels, [*levels])
        free = [rules.ladder.name(level) for level in reversed(self._list_open(picks, group) or ())]
        advice = _("Every place is taken.")
        if free:
            advice = _("Each skill takes the best open place: {places}.", places=join_and(free, 9))
        heading = _("{group} skills", group=group)
        return Step(f"{group} skills", advice, [skills], heading=heading)  # data

    def spell_typed(self, topic: str, typed: str) -> str:
        name = super().spell_typed(topic, typed)
        homes = [group for group, names in self._groups.items() if stock.find_among([name], names)]
        if topic.startswith(SKILL) and homes and topic not in map(_name_topic, homes):
            raise Refusal(
                "{name} belongs to {groups}. Give that group a point first.",
                name=name,
                groups=join_or(homes),
            )
        return name

    def affords(self, picks: Picks) -> bool:
        groups, sheet = get_values(picks, GROUP), self.sheet(picks)
        skills = [pick for pick in picks if pick.topic.startswith(SKILL)]
        return (
            self._count_points(picks) <= POINTS
            and len(get_values(picks, FAULT)) <= FAULTS
            and len({fold(skill.name) for skill in skills}) == len(skills)
            and {skill.topic for skill in skills} <= set(map(_name_topic, groups))
            and all(self._list_open(picks, group) is not None for group in groups)
            and not five_point.Audit(sheet, self.rules).overspent()
            and not over_caps(sheet, self.rules[CAPS], self.rules)
        )

    def left(self, picks: Picks) -> str:
        places = sum(len(self._list_open(picks, group) or ()) for group in get_values(picks, GROUP))
        levels = FREE_LEVELS - sum(get_values(picks, ATTRIBUTE).values())
        parts = (
            _("{left} of {budget} points", left=POINTS - self._count_points(picks), budget=POINTS),
            ngettext("{count} attribute level", "{count} attribute levels", levels),
            ngettext("{count} skill", "{count} skills", places),
            ngettext("{count} gift", "{count} gifts", GIFTS - len(get_values(picks, GIFT))),
            ngettext("{count} fault", "{count} faults", FAULTS - len(get_values(picks, FAULT))),
        )
        return " · ".join(parts)

    def fill_in(self, picks: Picks, seed: str) -> Picks:
        untouched = self.list_untouched(picks, seed)
        for level in range(FAIR + 1, self.rules.ladder.highest + 1):
            for name in untouched[:8]:
                picks = self.take_pick(picks, ATTRIBUTE, name, [level])
        picks = self._add_groups(picks, seed)
        for group in get_values(picks, GROUP):
            for name in self.rank_skills(picks, self._groups[group], seed):
                if not (free := self._list_open(picks, group)):
                    break
                least = min(self._list_places(get_values(picks, GROUP)[group]))
                picks = self.take_pick(
                    picks, _name_topic(group), name, range(free[-1], least - 1, -1)
                )
        picks = self.add_features(picks, FAULT, FAULTS, seed)
        return self.add_equipment(
            self.add_features(picks, GIFT, len(get_values(picks, FAULT)), seed)
        )

    def _add_groups(self, picks: Picks, seed: str) -> Picks:
        """New groups take two points each, and any still left go to those that can use them."""
        chosen = list(get_values(picks, GROUP))
        unchosen = [group for group in shuffle_by_seed(self._groups, seed) if group not in chosen]
        fresh = unchosen[:POINTS]
        fresh.sort(key=lambda group: not stock.find_among(stock.SWORD.skills, self._groups[group]))
        for most in (2, five_point.MOST_IN_ONE):
            for group in fresh + chosen if most > 2 else fresh:
                held = get_values(picks, GROUP).get(group)
                least = 0 if held is None else PACKAGES[held].points
                size = len(self._groups[group])
                larger = [n for n, each in enumerate(PACKAGES) if least < each.points <= most]
                larger.sort(key=lambda n: (-PACKAGES[n].points, len(PACKAGES[n].places) > size))
                picks = self.take_pick(picks, GROUP, group, larger)
        return picks
