"""A sheet's buttons for its resonance and its Songs."""

from bot.features.combat.allegiance import hostility, hosts_of
from bot.features.in_nomine import aiming, powers
from bot.rules.games.in_nomine import songs
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.text.messages import _
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.cog import Cog, button
from bot.ui.drawing.card import Card
from bot.ui.drawing.picker import key_of, named_by, picker
from bot.ui.host import Interaction, Press
from bot.ui.sending.reply import replace_pressed, send
from cogs.results import post

KEYS = 2**32
"""A button holds `key + KEYS * character` as its number: the key of a Song, or 0 for resonance."""


def _make_songs_card(table: Table, who: int, page: int) -> Card:
    singer = table.controlled_number(who)
    names = songs.list_songs(table.require_game(InNomineSheet)[who].sheet)
    offers = [Offer("aim", name, who * KEYS + key_of(name)) for name in names]
    menu = picker(_("Which Song?"), offers, Offer("more-songs", "", who, page))
    return Card(_("{singer}'s Songs", singer=singer.name), campaign=table.opened.id, menus=[menu])


def _find_song(table: Table, who: int, key: int) -> str | None:
    if not key:
        return None
    return named_by(key, songs.list_songs(table.require_game(InNomineSheet)[who].sheet))


def _make_aim_card(table: Table, power: int, page: int) -> Card:
    """Outside a turn nobody is the obvious foe, so only a patient or oneself gets a blue button."""
    who, key = divmod(power, KEYS)
    own, song = table.controlled_number(who), _find_song(table, who, key)
    hostile, hosts = hostility(table.campaign), hosts_of(own)
    foes = [c for c in table.visible if hostile(c) != hostile(own) and c.number not in hosts]
    suited = aiming.rank_targets(table, own, song, table.here, foes)
    names = {c.number: c.name for c in (*suited, *(c for c in table.visible if c is not own))}
    targets = [Offer("use-power", name, power, number) for number, name in names.items()]
    offers = [Offer("use-power", _("Roll with no target"), power)]
    if aiming.find_aim(own, song) in ("patient", "self"):
        label = aiming.label_use(own, song, suited[0])
        offers.insert(0, Offer("use-power", label, power, suited[0].number, primary=True))
    menu = picker(_("On whom?"), targets, Offer("aim", "", power, page))
    return Card(aiming.title_use(own, song), (), offers, table.opened.id, menus=[menu])


class SheetControls(Cog):
    @button("songs", "more-songs")
    async def choose_song(self, interaction: Interaction, press: Press) -> None:
        card = _make_songs_card(await self.bot.peek_table(interaction), press.number, press.detail)
        await (send if press.kind == "songs" else replace_pressed)(interaction, card)

    @button("resonate")
    async def resonate(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        await send(interaction, _make_aim_card(table, press.number * KEYS, 0))

    @button("aim")
    async def aim(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        await replace_pressed(interaction, _make_aim_card(table, press.number, press.detail))

    @button("use-power")
    async def use(self, interaction: Interaction, press: Press) -> None:
        who, key = divmod(press.number, KEYS)
        async with self.bot.open_table(interaction) as table:
            name = table.controlled_number(who).name
            target = table.seen(press.detail).name if press.detail else None
            song = _find_song(table, who, key)
            outcome = powers.use_power(table, song, target, None, name)
        await post(interaction, outcome, retire=True)
