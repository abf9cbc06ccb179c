"""The words for wounds, healing, rest and conditions."""

from collections.abc import Iterator

from bot.rules.games import GAMES
from bot.rules.sheet.injury import Injured
from bot.rules.text.lines import Line, OldNotice
from bot.table.presenters import View, presents, sentences

for _game in GAMES.values():
    for _tone, _table in _game.sentences.items():
        sentences(_tone, _table)


@presents(Injured)
def _present_injury(fact: Injured, view: View) -> Iterator[Line]:
    yield Line(strong=fact.hurt.format(view.name(fact.who)))


@presents(OldNotice)
def _present_old_notice(fact: OldNotice, view: View) -> Iterator[Line]:
    yield Line(f"{view.name(fact.who)} {fact.text}")
