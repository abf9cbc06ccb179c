"""Making a Fudge character with points (1.6), or freely where there is no budget (1.5)."""

from functools import cached_property
from itertools import chain, repeat

from bot.rules.games.fudge import costs
from bot.rules.games.fudge.sheet import FAIR, GOOD, FudgeSheet
from bot.rules.games.fudge.steps import (
    ATTRIBUTE,
    FAULT,
    GIFT,
    MOST_FILLED,
    SKILL,
    SPREAD,
    FudgeBuilder,
    ask_bought_skills,
)
from bot.rules.games.making import stock
from bot.rules.games.making.picks import Picks, get_values
from bot.rules.games.making.steps import Several, Step
from bot.rules.text.messages import N_, _

_USUAL_BUDGET = int(costs.POINTS.default)
"""What filling in spends where the campaign sets no budget."""


class PointBuilder(FudgeBuilder):
    @cached_property
    def _skills(self) -> Several:
        rules = self.rules
        listed = rules.skills if rules.skills.skills else stock.SKILLS
        return ask_bought_skills(stock.group_skills(listed, FudgeSheet.attributes(rules)), rules)

    def steps(self, picks: Picks) -> list[Step]:
        attributes = N_("Each level above {fair} costs 3 points, and each below gives 3 back.")
        skills = N_("Choose a skill, then its level. Each level above {default} costs 1 point.")
        gifts = _("A gift costs 6 points, and a fault gives you 6.")
        if costs.budget(self.rules) is None:
            attributes = N_("{fair} is an ordinary person's level.")
            skills = N_("Choose a skill, then its level. Any that you leave out is {default}.")
            gifts = _("One or two of each is usual.")
        say = self.rules.format_text
        return [
            self.make_attribute_step(say(attributes)),
            Step(N_("Skills"), say(skills), [self._skills]),
            *self.make_last_steps(gifts),
        ]

    def _count_spent(self, picks: Picks) -> int:
        return costs.bill(self.sheet(picks), self.rules).spent

    def left(self, picks: Picks) -> str:
        budget = costs.budget(self.rules)
        if budget is None:
            return _("as much as suits the character")
        return _("{left} of {budget} points", left=budget - self._count_spent(picks), budget=budget)

    def fill_in(self, picks: Picks, seed: str) -> Picks:
        budget = costs.budget(self.rules)
        goal = _USUAL_BUDGET if budget is None else budget
        untouched = self.list_untouched(picks, seed)
        if not (get_values(picks, GIFT) or get_values(picks, FAULT)):
            picks = self.add_features(self.add_features(picks, FAULT, 1, seed), GIFT, 1, seed)
        if not any(get_values(picks, ATTRIBUTE).values()):
            for name in untouched[: (goal - self._count_spent(picks)) // 16]:
                picks = self._raise_trait(picks, ATTRIBUTE, name, GOOD, goal)
        fresh = self.rank_skills(picks, self._skills.names, seed)[:MOST_FILLED]
        spread = chain(SPREAD[len(self.skills(picks)) :], repeat(FAIR))
        for name, level in zip(fresh, spread, strict=False):
            picks = self._raise_trait(picks, SKILL, name, level, goal)
        # A large budget or a short list leaves points over, which raise what was just chosen.
        for level in range(FAIR, self.rules.ladder.highest + 1):
            for topic, names in ((SKILL, fresh), (ATTRIBUTE, untouched[:MOST_FILLED])):
                for name in names:
                    picks = self._raise_trait(picks, topic, name, level, goal)
        return self.add_equipment(picks)

    def _raise_trait(self, picks: Picks, topic: str, name: str, level: int, goal: int) -> Picks:
        """Return the choices with one trait as near this level as the goal and the rules allow."""
        base, price = (self.rules.default_skill, 1) if topic == SKILL else (FAIR, 3)
        now = get_values(picks, topic).get(name, base)
        if level <= now:
            return picks
        ladder = self.rules.ladder
        most = min(level, ladder.highest, now + (goal - self._count_spent(picks)) // price)
        return self.take_pick(picks, topic, name, range(most, max(now, ladder.lowest - 1), -1))
