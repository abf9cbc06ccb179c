"""The blue button aims a Song or a resonance as its player would, and says at whom."""

import pytest

from tests.support.beings import being
from tests.support.club import fudge


async def fight(club, *lines):
    await club.player(club.ana, "Sariel", being(*lines))
    await club.player(club.ben, "Tam", being("Type: Soldier"))
    await club.npc("Vane", being("Band: Djinn"))
    await club.run(club.gm, "wound", target="Vane", damage="5")
    return await club.run(club.gm, "fight start", order="Sariel, Vane, Tam")


async def test_healing_goes_to_the_friend_who_is_worst_hurt_in_its_realm(club):
    turn = await fight(club, "Choir: Seraph", "Song: Corporeal Healing", "Song: Ethereal Healing")
    assert (await club.tap(club.ana, turn, "Song")).buttons[0] == "Sing for Sariel"
    await club.run(club.gm, "wound", target="Sariel", damage="1")
    await club.run(club.gm, "wound", target="Tam", damage="7")
    card = await club.tap(club.ana, turn, "Song")
    assert card.buttons[0] == "Sing for Tam"
    card = await club.tap(club.ana, card, "Ethereal Healing")
    assert card.buttons[0] == "Sing for Sariel"
    card = await club.tap(club.ana, card, "Corporeal Healing")
    sung = await club.tap(club.ana, card, "Sing for Tam", fudge(1))
    sung.public.says("The GM can heal Tam", "Vane is up")


async def test_the_song_that_is_offered_first_would_do_something(club):
    turn = await fight(club, "Choir: Seraph", "Song: Ethereal Healing", "Song: Corporeal Healing")
    (await club.tap(club.ana, turn, "Song")).says("Sariel sings Ethereal Healing")
    await club.run(club.gm, "wound", target="Tam", damage="5")
    card = await club.tap(club.ana, turn, "Song")
    card.says("Sariel sings Corporeal Healing")
    assert card.buttons[0] == "Sing for Tam"
    await club.run(club.gm, "wound", target="Sariel", damage="1", realm="ethereal")
    (await club.tap(club.ana, turn, "Song")).says("Sariel sings Corporeal Healing")


async def test_healing_is_passed_over_while_no_friend_is_hurt(club):
    turn = await fight(club, "Choir: Seraph", "Song: Corporeal Healing", "Song: Ethereal Charm")
    card = await club.tap(club.ana, turn, "Song")
    card.says("Sariel sings Ethereal Charm")
    assert card.buttons[0] == "Sing at Vane"


@pytest.mark.parametrize(
    ("song", "label"),
    [
        ("Ethereal Charm", "Sing at Vane"),
        ("Celestial Light", "Sing at Vane"),
        ("Corporeal Shields", "Sing for Sariel"),
        ("Numinous Corpus", "Sing for Sariel"),
        ("Ethereal Motion (resist Strength)", "Sing at Vane"),
    ],
)
async def test_other_songs(club, song, label):
    turn = await fight(club, "Choir: Seraph", f"Song: {song}")
    card = await club.tap(club.ana, turn, "Song")
    assert card.buttons[0] == label
    (await club.tap(club.ana, card, label, fudge(-1))).public.says("Vane is up")


@pytest.mark.parametrize(
    ("order", "label"),
    [
        ("Cherub", "Resonate for Tam"),
        ("Ofanite", "Resonate for Sariel"),
        ("Seraph", "Resonate at Vane"),
        ("Djinn", "Resonate at Vane"),
    ],
)
async def test_resonances(club, order, label):
    card = await club.tap(club.ana, await fight(club, f"Choir: {order}"), "Resonance")
    assert card.buttons[0] == label
    (await club.tap(club.ana, card, label, fudge(1))).public.says("Success", "Vane is up")


async def test_a_sheets_song_is_aimed_too(club):
    await fight(club, "Choir: Seraph", "Song: Corporeal Healing")
    await club.run(club.gm, "wound", target="Tam", damage="3")
    songs = await club.tap(club.ana, await club.run(club.ana, "character show"), "Songs")
    card = await club.tap(club.ana, songs, "Corporeal Healing")
    (await club.tap(club.ana, card, "Sing for Tam", fudge(1))).says("The GM can heal Tam")
