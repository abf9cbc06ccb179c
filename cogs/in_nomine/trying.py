"""What every command that makes one of the game's single rolls has to do."""

from collections.abc import Callable

from bot.features.perform import perform
from bot.rules.games.in_nomine.power import InNomineState
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.games.in_nomine.trial import Trial
from bot.table.table import Table
from bot.ui.host import Interaction, host
from cogs.results import post


async def attempt(
    interaction: Interaction,
    character: str | None,
    trial: Callable[[Table, InNomineState, int], Trial],
    *,
    secret: bool = False,
) -> None:
    """Roll the `trial` for whoever acts, and post it."""
    async with host(interaction).open_table(interaction) as table:
        state = table.playing(InNomineSheet)
        outcome = perform(table, trial(table, state, table.able(character).number), secret=secret)
    await post(interaction, outcome)
