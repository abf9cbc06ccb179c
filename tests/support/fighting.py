"""Attacking and defending at a `Tabletop`, in few words."""

from bot.features.combat import attacks
from bot.features.combat.attacks import AttackOptions
from bot.features.history import adjust
from bot.features.history.adjust import Adjustment
from bot.features.reminders import answers
from bot.rules.actions.action import Response
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, shown, told

SWORDSMAN = "Sword: Fair; Weapon: Sword +1"


class Arena(Tabletop):
    """Ana plays Bill. Ted is an NPC, or with `rival` Ben's character."""

    def __init__(self, bill=SWORDSMAN, ted=SWORDSMAN, *, game="fudge", rival=False, **settings):
        super().__init__(game, **{name.replace("_", "-"): v for name, v in settings.items()})
        self.player(ANA, "Bill", bill)
        self.last = self.player(BEN, "Ted", ted) if rival else self.npc("Ted", ted)

    def _told(self, user, command, *arguments, dice):
        self.last = self.do(user, command, *arguments, dice=dice)
        return told(self.last)

    def attack(self, *totals, by=ANA, target="Ted", then=(), **options):
        """Each total is one throw of 4dF, and `then` are the faces of any dice after them."""
        dice = [*fudge(*totals), *then]
        return self._told(by, attacks.attack, target, AttackOptions(**options), dice=dice)

    def defend(self, *totals, by=BEN, then=(), **response):
        number = answers.find_oldest_challenge(self.table(by), None)
        dice = [*fudge(*totals), *then]
        return self._told(by, answers.answer, number, Response(**response), dice=dice)

    def adjust(self, *, then=(), **change):
        history = self.history(self.last)
        return self._told(GM, adjust.adjust, history, Adjustment(**change), dice=then)

    def wounds(self, name):
        sheet = self.sheet(name)
        return [sheet.track(self.campaign.rules)[rank].name for rank in sheet.wounds]

    def conditions(self, name):
        return [condition.name for condition in self.table().find(name).conditions.values()]

    @property
    def why(self):
        """What **Why?** tells a player of the last card."""
        return "\n".join(str(line) for line in shown(self.last).reasons if line.only is None)
