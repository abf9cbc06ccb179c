"""Gear and money: getting it, using it up, stowing it, handing it over and sharing it out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.features.characters import proposals
from bot.features.characters.characters import propose_more
from bot.features.gear.holders import Carrier, Holder, Stash, is_stash, spoken_list, tag_of
from bot.features.record import Outcome, record
from bot.features.rolls.calls import in_play
from bot.features.targets import crowd, whom
from bot.rules.refusal import Refusal
from bot.rules.sheet.belongings import carried_labels, is_money
from bot.rules.sheet.character import Character
from bot.rules.sheet.common_settings import SHEETS
from bot.rules.sheet.labels import ARMOR
from bot.rules.sheet.traits import Feature
from bot.rules.text.messages import _, join_and, shorten
from bot.table.entry import Entry, Offer, OldButton
from bot.table.table import Table

LOOT_KINDS = ("take", "take-all", "split")
MAX_LOOT_BUTTONS = 9
MAX_HANDOUTS = 1_000
"""The most items times characters in one `/gear add`."""


def require_right_to_add(table: Table) -> None:
    if not table.gm and table.rules[SHEETS] == "locked":
        raise Refusal(
            "In this campaign only a GM adds gear. You can still give, use up and stow yours, "
            "and take from the stash."
        )


def add(
    table: Table, items: list[Feature], target: str | None = None, remarks: Sequence[str] = ()
) -> Outcome:
    """Each of several characters gets all the items."""
    require_right_to_add(table)
    for remark in remarks:
        table.state.say(remark, tone="aside")
    if is_stash(table, target):
        if proposals.required(table):
            raise Refusal("Sheets need approval here, so only a GM adds to the stash.")
        return _loot(table, items)
    characters = crowd(table, target) if target else [table.acting(None)]
    if len(characters) * len(items) > MAX_HANDOUTS:
        raise Refusal(
            "One command can hand out {limit:,} items. Add them in parts.", limit=MAX_HANDOUTS
        )
    if proposals.required(table):
        return _propose(table, characters, items)
    for character in characters:
        if not table.controls(character):
            raise Refusal(
                "{character} is not your character. `/gear give` hands yours over.",
                character=character.name,
            )
        for item in items:
            Carrier(table, character.number).receive(item)
    return record(
        table,
        f"{whom(characters)} gets {spoken_list(table, items)}",
        kind="edit" if len(characters) == 1 else "play",
        about=[character.number for character in characters],
        secret=characters[0].npc,
    )


def _propose(table: Table, characters: list[Character[Any]], items: list[Feature]) -> Outcome:
    """New gear is a change to the sheet, so it waits for approval like any other."""
    if len(characters) > 1:
        raise Refusal("Sheets need approval here, so add gear to one character at a time.")
    character = table.controlled(characters[0].name)

    def receive() -> None:
        for item in items:
            Carrier(table, character.number).receive(item)

    return propose_more(table, character, receive)


def _loot(table: Table, items: list[Feature]) -> Outcome:
    stash, before, said = Stash.opened(table), table.campaign.stash, len(table.state.facts)
    for item in items:
        stash.receive(item)
    del table.state.facts[said:]
    found = [item for item in stash.items if item is not before.get(item.key)]
    for item in found:
        table.state.say(stash.spoken(item))
    if earlier := [before[item.key] for item in found if item.key in before]:
        table.state.say(f"This counts {spoken_list(table, earlier)} from before.", tone="aside")
    return record(table, "Loot in the stash", offers=loot_offers(found, table.next_entry))


def is_loot(entry: Entry) -> bool:
    return any(each.offer.kind in LOOT_KINDS for each in entry.find(OldButton))


def loot_offers(items: list[Feature], entry: int) -> list[Offer]:
    """A tap takes one of an item, or all of some money."""
    offers = []
    for item in items:
        name, tag = shorten(item.name, 40), tag_of(item)
        if is_money(item) and item.count > 1:
            offers.append(Offer("split", _("Split {name}", name=name), entry, tag))
            offers.append(Offer("take-all", _("Take all {name}", name=name), entry, tag))
        else:
            offers.append(Offer("take", _("Take {name}", name=name), entry, tag))
    if len(offers) > MAX_LOOT_BUTTONS:
        offers[MAX_LOOT_BUTTONS - 1 :] = [Offer("open-stash", _("Open the stash"))]
    return offers


def remove(table: Table, holder: Holder, item: Feature) -> Outcome:
    holder.release(item)
    what = holder.spoken(replace(item, stowed=False))
    if isinstance(holder, Stash):
        return record(table, f"{what} leaves the stash")
    title = f"{holder.name} parts with {what}"
    return record(table, title, kind="edit", about=holder.cast, secret=holder.npc)


def _in_hand(item: Feature) -> Feature:
    """Armor that changes hands must not pile onto what is worn."""
    return replace(item, stowed=item.kind == ARMOR.name)


def give(table: Table, giver: Holder, item: Feature, taker: Holder) -> Outcome:
    if giver.cast == taker.cast:
        raise Refusal("{giver} has that already. Name someone else in `to`.", giver=giver.name)
    giver.release(item)
    taker.receive(_in_hand(item))
    what = giver.spoken(replace(item, stowed=False))
    if isinstance(giver, Stash):
        title = f"{taker.name} gets {what} from the stash"
    elif isinstance(taker, Stash):
        title = f"{giver.name} puts {what} in the stash"
    else:
        title = f"{giver.name} gives {what} to {taker.name}"
    return record(table, title, about=giver.cast + taker.cast, secret=giver.npc and taker.npc)


def take(table: Table, tag: int, *, everything: bool = False) -> Outcome:
    """A tap on loot, for the presser's active character."""
    taker, stash = Carrier(table, table.acting(None).number), Stash(table)
    held = stash.tagged(tag)
    some = taker.fitting(held if everything else replace(held, count=1))
    return give(table, stash, some if some.count else held, taker)


def split(table: Table, held: Feature) -> Outcome:
    """Share one of the stash's stacks among the players, and leave the remainder."""
    stash, present = Stash.opened(table), table.targets("party")
    party = in_play(table) or present
    share = replace(held, count=held.count // len(party))
    if not share.count:
        raise Refusal(
            "{spoken} is too little to split among {count}. "
            "`/gear give` with `character:stash` hands it to one of them.",
            spoken=stash.spoken(held),
            count=len(party),
        )
    taken = 0
    for taker in (Carrier(table, character.number) for character in party):
        if (some := taker.fitting(share)).count:
            taker.receive(_in_hand(some))
            taken += some.count
    if not taken:
        raise Refusal(
            "Nobody has room for more {held}, so it stays in the stash.", held=shorten(held.name)
        )
    stash.release(replace(held, count=taken))
    sharing = {character.number for character in party}
    if spares := join_and(c.name for c in present if c.number not in sharing):
        table.state.say(
            f"Each player gets one share, for their active character. None goes to {spares}.",
            tone="aside",
        )
    if len(present) < len(table.party):
        table.state.say("Only those in this scene get a share.", tone="aside")
    title = f"The party splits {shorten(held.name)}: {share.count} each"
    return record(table, title, about=[character.number for character in party])


def stow(table: Table, holder: Holder, held: Feature, *, stowed: bool) -> Outcome:
    if not isinstance(holder, Carrier):
        raise Refusal("Nothing in the stash is in use. Take it with `/gear give` first.")
    label = carried_labels(table.state.game).get(held.kind)
    if label is None or not label.stowable:
        raise Refusal(
            "Only weapons and armor are stowed or ready, and {held} is neither.", held=held.name
        )
    if held.stowed == stowed:
        raise Refusal(
            "{held} is {value} already.", held=held.name, value="stowed" if stowed else "ready"
        )
    sheet = holder.character.sheet
    table.state.update(holder.who, sheet.with_feature(replace(held, stowed=stowed)))
    if held.kind == ARMOR.name:
        holder.say_armor()
    what = holder.spoken(replace(held, stowed=False))
    title = f"{holder.name} stows {what}" if stowed else f"{holder.name} readies {what}"
    return record(table, title, kind="edit", about=holder.cast, secret=holder.npc)
