"""Characters that nobody had to write: generated NPCs, and NPCs that players may take."""

from dataclasses import replace
from typing import Any

from bot.features.characters import characters, npcs, switching
from bot.features.record import Outcome, record
from bot.rules.games import BUILDERS
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, join_or, shorten
from bot.rules.text.names import fold, group_of, pick
from bot.table.entry import Alias, Offer
from bot.table.table import Table

TAKE_ONE = Offer("offered", N_("Take a ready-made one"))


def generate(
    table: Table,
    name: str,
    *,
    kind: str | None = None,
    level: str | None = None,
    forces: int | None = None,
    count: int | None = None,
    hidden: bool = False,
    pawn: bool = False,
) -> Outcome:
    table.require_gm(_("Only a GM can add NPCs."))
    ladder = table.rules.ladder
    best = None if level is None else ladder.read(level)
    if level is not None and (best is None or not ladder.lowest <= best <= ladder.highest):
        raise Refusal(
            "“{level}” is not on the ladder. Give `level` as {join_or}, or use `/npc add`.",
            level=shorten(level),
            join_or=join_or(ladder.words, most=15),
        )
    builder = BUILDERS[table.opened.ruleset](table.rules)
    generated = builder.generate(kind, best, forces, f"{fold(name)} {table.next_entry}")
    table.state.facts += [Line(remark, tone="aside") for remark in generated.remarks]
    return npcs.add(table, name, generated.sheet, count, hidden=hidden, pawn=pawn)


def on_offer(table: Table) -> list[Character[Any]]:
    return [c for c in table.visible if c.offered and c.npc and not c.hidden]


def offer(table: Table, name: str, *, remove: bool = False) -> Outcome:
    """The card holds no sheet, so taking an offer back leaves none in the channel."""
    table.require_gm(_("Only a GM can offer NPCs to the players."))
    group = npcs.only_npcs(table, name)
    if remove:
        return _take_back(table, [npc for npc in group if npc.offered])
    group = [npc for npc in group if npc.hidden or not npc.offered]
    if not group:
        raise Refusal("They are on offer already. `remove:True` takes the offer back.")
    for npc in group:
        table.state.put(replace(npc, offered=True, hidden=False))
    table.state.say("Any player can read the sheet, and take the character as their own.")
    first = group[0].number
    offers = [
        Offer("claim", _("Claim"), first, primary=True),
        Offer("offered", _("Read the sheet"), first),
    ]
    if len(group) > 1:
        offers = [Offer("offered", _("Choose one"), primary=True)]
    return record(table, f"On offer: {npcs.spoken(group)}", offers=offers)


def _take_back(table: Table, group: list[Character[Any]]) -> Outcome:
    if not group:
        raise Refusal("They are not on offer. Leave `remove` out to offer them.")
    for npc in group:
        table.state.put(replace(npc, offered=False))
    return record(table, f"No longer on offer: {npcs.spoken(group)}", secret=group[0].hidden)


def offered(table: Table, number: int) -> Character[Any]:
    for character in on_offer(table):
        if character.number == number:
            return character
    raise Refusal("That character is no longer on offer. `/character claim` lists those that are.")


def find(table: Table, name: str) -> Character[Any]:
    """An exact name wins, even that of someone who is taken. A group's name means its first."""
    free = {character.name: character for character in on_offer(table)}
    for character in table.visible:
        if fold(character.name) == fold(name) and character.name not in free:
            raise Refusal(
                "{character} is not on offer. `/character claim` lists who is.",
                character=character.name,
            )
    groups = {fold(group_of(each)): each for each in reversed(free)}
    exact = {fold(each): each for each in free}
    hint = _("A GM offers one with `/npc offer`.")
    return free[(groups | exact).get(fold(name)) or pick(name, free, "ready-made character", hint)]


def claim(table: Table, character: Character[Any]) -> Outcome:
    """The GM wrote this sheet and gave leave, so it needs no approval and ignores a lock."""
    characters.require_room_for_own(table)
    character = replace(character, owner=table.seat.user, offered=False)
    table.state.put(character)
    switches = switching.switch_to_newcomer(table, table.seat.user, character)
    table.state.facts += characters.described(character, table.rules)
    return record(
        table,
        f"{table.seat.name} now plays {character.name}",
        kind="edit",
        about=[character.number],
        offers=[characters.MY_SHEET, *switches],
        alias=Alias(table.seat.user, table.seat.name),
    )
