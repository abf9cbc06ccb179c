"""Whether an uploaded campaign's fights and scenes are ones that play could have made."""

from bot.table.campaign import Campaign
from bot.table.fight import MAX_FIGHTS, MAX_SCENES, MAX_SLOTS, Fight


def fights_are_sound(campaign: Campaign) -> bool:
    fights = campaign.fights.values()
    unshared = (
        [who for fight in fights for who in fight.fighters],
        [fight.turn for fight in fights],
        [fight.channel for fight in fights if fight.channel],
    )
    return (
        len(fights) <= MAX_FIGHTS
        and all(
            n == fight.number and _is_sound(campaign, fight) for n, fight in campaign.fights.items()
        )
        and all(len(set(each)) == len(each) for each in unshared)
    )


def _is_sound(campaign: Campaign, fight: Fight) -> bool:
    cast, fighters, order = campaign.characters, fight.fighters, fight.order
    return (
        sum(len(slot.fighters) or 1 for slot in order) <= MAX_SLOTS
        and all(len(set(slot.fighters)) == len(slot.fighters) for slot in order)
        and all(slot.name or slot.vacated or len(slot.fighters) == 1 for slot in order)
        and bool(fighters)
        and all(who in cast and not cast[who].hidden for who in fighters)
        and 0 <= fight.place < len(order)
        and fight.round > 0
        and 0 <= fight.number <= fight.turn <= campaign.last_turn
    )


def scenes_are_sound(campaign: Campaign) -> bool:
    casts = [scene.cast for scene in campaign.scenes.values()]
    staged = [who for cast in casts for who in cast]
    known = campaign.characters.keys() & staged
    return len(casts) <= MAX_SCENES and all(casts) and len(known) == len(staged)
