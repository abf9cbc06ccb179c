"""**Who hears it?**, on each card that tells of a disturbance."""

from tests.support.club import fudge

ANGEL = "Choir: Seraph; Corporeal Forces: Fair; Ethereal Forces: Fair; Celestial Forces: Fair"


async def test_every_disturbance_can_be_rolled_for_those_in_the_scene(club):
    gm, ana = club.gm, club.ana
    await club.player(ana, "Sariel", f"{ANGEL}; Role: Banker 1")
    await club.player(club.ben, "Iri", ANGEL)

    listened = await club.run(ana, "perceive disturbance", fudge(0), points=6, range=2)
    assert (await club.tap(ana, listened, "Who hears it?")).refused
    heard = await club.tap(gm, listened, "Who hears it?", fudge(1))
    assert not heard.says("Iri", "Check digit 4").omits("Sariel").public.messages

    assert "Who hears it?" not in (await club.run(ana, "innomine role", fudge(2))).buttons
    uncovered = await club.run(ana, "innomine role", fudge(1))
    sizes = await club.tap(gm, uncovered, "Who hears it?")
    (await club.tap(gm, sizes, "Disturbance 10", fudge(0))).says("Iri", "Check digit 5")

    await club.npc("Afar", ANGEL)
    await club.run(gm, "scene", cast="party")
    blast = await club.run(gm, "perceive disturbance", points=8, range=1)
    heard = await club.tap(gm, blast, "Who hears it?", fudge(0, -1))
    heard.says("Sariel", "Check digit 3", "Iri", "Check digit 2", "1 off for range").omits("Afar")
    assert not blast.public.messages and not heard.public.messages


async def test_the_gm_reads_each_listener_once_with_the_text_for_their_digit(club):
    gm = club.gm
    await club.player(club.ana, "Sariel", ANGEL)
    await club.npc("Lurker", ANGEL, hidden=True)
    texts = b'format = "fudgebot-texts"\nversion = 1\n[disturbance]\n4 = "A near bell"\n'
    texts += b'[Corporeal Healing]\n1 = "A scab"\n'
    (await club.run(gm, "innomine texts", file=("texts.toml", texts))).says("2 new")
    blast = await club.run(gm, "perceive disturbance", points=6)
    heard = await club.tap(gm, blast, "Who hears it?", fudge(1, 0))
    assert (heard.text.count("A near bell"), heard.text.count("Lurker")) == (1, 1)
    revealed = await club.tap(gm, heard, "Reveal")
    revealed.public.says("Sariel").omits("bell", "Lurker")
    (await club.tap(gm, revealed, "Why?")).says("Lurker: Perception")
    (await club.tap(club.ana, revealed, "Why?")).says("Sariel: Perception").omits("Lurker")
    (await club.run(club.ana, "log")).omits("bell", "Lurker")
