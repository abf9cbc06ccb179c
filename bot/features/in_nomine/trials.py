"""The game's single rolls."""

from collections.abc import Callable

from bot.features.perform import perform
from bot.features.record import Outcome
from bot.features.rolls import terms
from bot.rules.games.in_nomine import labels, resources, symphony
from bot.rules.games.in_nomine.power import InNomineState
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.games.in_nomine.trial import Trial
from bot.rules.text.messages import _
from bot.rules.text.names import fold
from bot.table.entry import Alias
from bot.table.table import Table


def attempt(
    table: Table,
    roll: Callable[[InNomineState, int], Trial],
    character: str | None,
    *,
    secret: bool = False,
) -> Outcome:
    """Roll a trial for whoever acts."""
    state = table.require_game(InNomineSheet)
    return perform(table, roll(state, table.able(character).number), secret=secret)


def order_servant(
    table: Table, name: str | None, will: str | None, abhorrent: int, character: str | None
) -> Outcome:
    state, master = table.require_game(InNomineSheet), table.able(character)
    if abhorrent:
        table.require_gm(_("Only a GM can call an order abhorrent."))
    servant = resources.find_feature(master.sheet, name, labels.SERVANT)
    named = (c for c in table.visible if fold(c.name) == fold(servant.name))
    own = next((c.number for c in named if table.controls(c)), None)
    trial = resources.disobedience(state, master.number, servant, will or own, abhorrent)
    alias = Alias(0, servant.name) if trial.rolls[0].who is None else None
    return perform(table, trial, alias=alias)


def locate_artifact(
    table: Table, name: str | None, essence: int | None, character: str | None
) -> Outcome:
    state, who = table.require_game(InNomineSheet), table.able(character).number
    return perform(table, resources.roll_to_locate(state, who, name, essence, again=table.gm))


def look_for_form(
    table: Table,
    target: str,
    essence: int | None,
    character: str | None,
    *,
    leaving_host: bool,
    manifest: bool | None,
    secret: bool,
) -> Outcome:
    state, viewer = table.require_game(InNomineSheet), table.able(character)
    seen = terms.other_than(table, viewer, target).number
    trial = symphony.roll_sight(
        state, viewer.number, seen, essence, leaving_host=leaving_host, manifest=manifest
    )
    return perform(table, trial, secret=secret)
