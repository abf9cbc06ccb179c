"""A resonance or a Song as a fighter's turn, chosen from a private card."""

from dataclasses import dataclass, replace
from typing import Self

from bot.features.combat import turn_actions
from bot.features.combat.standing import foes, standing
from bot.features.in_nomine import aiming, powers
from bot.rules.games.in_nomine import songs
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.text.messages import _
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.cog import Cog, button
from bot.ui.drawing.card import MAX_OPTIONS, Card, Menu
from bot.ui.drawing.picker import key_of, named_by, picker
from bot.ui.host import Interaction, Press
from bot.ui.sending.reply import replace_pressed, send
from cogs.results import post

_KEYS = 2**32


@dataclass(frozen=True)
class PowerChoice:
    """What has been chosen so far. It fits in one of a button's numbers."""

    turn: int
    song: int = 0
    """The key of the Song's name; 0 for the resonance."""
    essence: int = 0

    @classmethod
    def read(cls, number: int) -> Self:
        rest, essence = divmod(number, MAX_OPTIONS)
        return cls(*divmod(rest, _KEYS), essence)

    def offer(self, kind: str, label: str, detail: int = 0) -> Offer:
        number = (self.turn * _KEYS + self.song) * MAX_OPTIONS + self.essence
        return Offer(kind, label, number, detail)


def _actor(table: Table, turn: int) -> Character[InNomineSheet]:
    table.playing(InNomineSheet)
    fight = turn_actions.open_turn(table, turn)
    for fighter in standing(table.campaign, fight.up.fighters):
        return fighter
    raise Refusal("Nobody who is up can act. Tap Next turn.")


def _card(table: Table, choice: PowerChoice, page: int = 0) -> Card:
    actor, fight = _actor(table, choice.turn), turn_actions.open_turn(table, choice.turn)
    menus, song, title = [], None, f"{actor.name}'s resonance"
    if choice.song:
        names = list(songs.repertoire(actor.sheet))
        song = named_by(choice.song, names)
        title = f"{actor.name} sings {song}"
        known = [replace(choice, song=key_of(name)).offer("power-choice", name) for name in names]
        chosen = choice.offer("power-choice", song)
        menus.append(picker("Song", known, choice.offer("power-choice", "", page), chosen))
    amounts = [
        replace(choice, essence=n).offer("power-choice", f"{n or 'No'} extra Essence")
        for n in range(min(actor.sheet.essence + 1, MAX_OPTIONS))
    ]
    if choice.essence < len(amounts) > 1:
        menus.append(Menu(_("Essence"), tuple(amounts), amounts[choice.essence]))
    near = [table.state[who] for who in fight.fighters]
    likeliest = aiming.rank_targets(table, actor, song, near, foes(table.campaign, fight))
    names_of = {character.number: character.name for character in (*likeliest, *near)}
    targets = [choice.offer("power-use", name, who) for who, name in names_of.items()]
    turn = choice.offer("power-choice", "", page)
    prompt = "Sing at someone else" if song else "Resonate at someone else"
    menus.append(replace(picker(prompt, targets, turn), last=True))
    offers = [
        choice.offer("power-use", aiming.label_use(actor, song, c), c.number) for c in likeliest[:1]
    ]
    offers.append(choice.offer("power-use", "No target"))
    offers[0] = replace(offers[0], primary=True)
    return Card(title, offers=offers, campaign=table.opened.id, menus=menus)


class PowersInTurn(Cog):
    @button("turn-resonance")
    async def resonance(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        actor = _actor(table, press.number)
        if actor.sheet.order is None:
            raise Refusal(
                "{actor} has no resonance. That takes a Choir or a Band.", actor=actor.name
            )
        await send(interaction, _card(table, PowerChoice(press.number)))

    @button("turn-song")
    async def song(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        actor = _actor(table, press.number)
        first = next(iter(songs.repertoire(actor.sheet)), None)
        if first is None:
            raise Refusal("{actor} knows no Song. `/character edit` adds one.", actor=actor.name)
        await send(interaction, _card(table, PowerChoice(press.number, key_of(first))))

    @button("power-choice")
    async def choose(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        await replace_pressed(
            interaction, _card(table, PowerChoice.read(press.number), press.detail)
        )

    @button("power-use")
    async def use(self, interaction: Interaction, press: Press) -> None:
        choice = PowerChoice.read(press.number)
        async with self.bot.open_table(interaction) as table:
            actor = _actor(table, choice.turn)
            target = table.state[press.detail].name if press.detail else None
            turn_actions.spend_turn(table, choice.turn)
            if choice.song:
                outcome = powers.sing(
                    table,
                    named_by(choice.song, songs.repertoire(actor.sheet)),
                    target=target,
                    essence=choice.essence,
                    bonus=None,
                    negate=False,
                    character=actor.name,
                    secret=False,
                )
            else:
                outcome = powers.resonate(
                    table,
                    target,
                    essence=choice.essence,
                    modifier=None,
                    realm=None,
                    character=actor.name,
                    secret=False,
                )
        await post(interaction, outcome, retire=True)
