"""Who is a demon is the plot."""

import pytest

from bot.rules.games.in_nomine.choirs import ORDERS
from tests.support.beings import being
from tests.support.club import fudge

NATURE = (
    "demon",
    "angel",
    "Choir",
    "Band",
    "Divine",
    "Infernal",
    "dissonance roll",
    "Geas",
    "Shedite",
)


async def stranger(club, kind, *more):
    await club.player(club.ana, "Sam", being("Type: Soldier", "Sword: Good", "Essence: 4"))
    await club.npc("Stranger", being(kind, "Essence: 7", *more, celestial="Great"))


async def all_that_ana_sees(club):
    log = await club.run(club.ana, "log")
    views = [log, await club.run(club.ana, "party"), await club.run(club.ana, "pending")]
    views.append(await club.run(club.ana, "character show", name="Stranger"))
    views += [await club.attempt(club.ana, "why", entry=n) for n in range(2, log.number + 1)]
    views.append(type(log)(club.channel.history(viewer=club.cy)))
    return "\n".join(view.text for view in views)


@pytest.mark.parametrize("order", ORDERS, ids=lambda order: order.name)
async def test_an_npcs_resonance_names_no_choir_or_band(club, order):
    await stranger(club, f"Choir: {order.name}")
    seen = await club.run(
        club.gm, "resonance", fudge(4), target="Sam", essence=1, character="Stranger"
    )
    seen.says(f"{order.name} resonance", "Essence 6/11", "other +1").public.says(
        "Favorable Intervention"
    )
    if "Resist" in seen.buttons:
        await club.tap(club.ana, seen, "Resist", fudge(-1))
    text = (await all_that_ana_sees(club)).casefold()
    secrets = (order.name, *NATURE[:6], "/11", "attuned", "possess", "host", "Essence +1")
    assert [word for word in secrets if word.casefold() in text] == []


async def test_an_npcs_other_rolls_and_pools_tell_players_nothing(club):
    await stranger(
        club,
        "Band: Lilim",
        "Role: Banker 2",
        "Discord: Greedy 2",
        "Song: Celestial Charm (3 Gifts)",
    )
    for command, options in [
        ("dissonance roll", {}),
        ("invoke", {"number": 3}),
        ("innomine role", {}),
        ("innomine discord", {}),
        ("innomine form", {}),
        ("song", {"name": "Charm"}),
    ]:
        await club.run(club.gm, command, fudge(-1), character="Stranger", **options)
    await club.run(club.gm, "innomine geas", target="Sam", level=2, character="Stranger")
    await club.run(club.gm, "dissonance add", target="Stranger")
    await club.run(club.gm, "essence give", target="Stranger")
    await club.run(club.gm, "essence regain", time="sunset")
    text = (await all_that_ana_sees(club)).casefold()
    secrets = (*NATURE, "Lilim", "Banker", "Greedy", "Charm", "/11", "Superior", "celestial form")
    assert [word for word in secrets if word.casefold() in text] == []
    (await club.run(club.gm, "log")).says("Banker", "Greedy", "Charm", "celestial form")
    (await club.run(club.ana, "log", character="Stranger")).omits("Sunset")
    assert await club.suggest(club.ana, "song", "name", character="Stranger") == []


async def test_players_see_only_an_npcs_marked_boxes_and_no_target_from_its_forces(club):
    await stranger(club, "Band: Djinn", "Vessel: 5")
    hit = await club.run(club.ana, "attack", fudge(2, 0), target="Stranger", with_="Sword")
    hit.says("Stranger · Hurt ■ · Penalty −1").omits("□")
    mental = await club.run(club.ana, "attack", fudge(3, 0), target="Stranger", realm="ethereal")
    (await club.sheet("Stranger")).says("Ethereal capacity Fair")
    mental.omits("capacity")
    look = await club.run(club.ana, "perceive form", fudge(0), target="Stranger")
    look.says("Success").omits("vs")
    (await club.tap(club.ana, look, "Why?")).omits("Poor")
    (await club.tap(club.gm, look, "Why?")).says("vs Poor")


async def test_the_gm_is_pointed_to_what_an_answer_did_to_an_npc(club):
    await stranger(club, "Band: Balseraph")
    await club.player(club.ben, "Sariel", being("Choir: Seraph"))
    await club.run(club.gm, "resonance", fudge(0), target="Sariel", character="Stranger")
    seen = (await club.run(club.ben, "defend", fudge(2))).omits("+2", "Forces", "dissonance")
    (await club.tap(club.gm, seen, "For the GM")).says("Stranger is seen through")
    (await club.tap(club.gm, seen, "Why?")).says("Dissonance 1", "Forces +2")
