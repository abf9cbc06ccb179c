"""Making characters by tapping, from the card that starts a campaign to Save."""

from tests.support.club import Seen


async def taps(club, who, seen, *labels):
    for label in labels:
        seen = await club.tap(who, seen, label)
        assert not seen.refused, seen.text
        assert not seen.public.messages
    return seen


async def name_and_save(club, who, seen, name):
    return await club.fill(who, await club.tap(who, seen, "Save"), name=name)


async def test_a_fudge_character_by_hand_through_a_restart_and_a_change_of_rules(club):
    ana = club.ana
    start = await club.run(club.gm, "campaign start", ruleset="fudge")
    card = await taps(club, ana, start, "Make a character", "Strength Great", "Next")
    card.says("Left to spend 34 of 40 points", "Step 2 of 5")
    card = await taps(club, ana, card, "Sword", "Sword Superb", "List: Covert", "Stealth")
    card.says("Skills Sword Superb · Stealth Fair", "27 of 40 points")
    form = await club.tap(ana, card, "Other skill…")
    assert (await club.fill(ana, form, text="strength")).refused
    await club.fill(ana, await club.tap(ana, card, "Other skill…"), text="Juggling")
    await club.restart()
    await club.set("caps", "0 Superb")
    card = await club.run(ana, "character build")
    card.says("No longer fits, so it came off: Sword.", "Stealth Fair · Juggling Fair")
    card = await taps(club, ana, card, "Next", "Lucky", "Nosy", "Next", "Bow +2", "Next")
    await taps(club, ana, await club.run(ana, "character build"), "Fill in the rest")
    card = (await name_and_save(club, ana, card, "Wren")).says(
        "The draft has changed", "0 of 40 points"
    )
    saved = await club.tap(ana, card, "Save")
    saved.public.says("Wren joins the game", "Strength Great", "Juggling Fair", "Bow +2", "Lucky")
    assert "Attack…" in (await club.tap(ana, saved, "My sheet")).says("Wren").buttons
    (await club.run(ana, "character cost")).says("40 of 40 points").omits("Note")
    (await club.run(ana, "character build")).says("New character", "40 of 40 points")


async def test_five_point_under_approval_from_the_refusal_for_having_no_character(club):
    ana = club.ana
    await club.start("fudge", creation="five-point", sheets="approved")
    refusal = await club.refused(ana, "roll", what="Sword")
    assert "Make a character" in (await club.refused(ana, "character show")).buttons
    narrow = "Combat at 2 points: 1 Great, 1 Good, 1 Fair"
    card = await taps(club, ana, refusal, "Make a character", "Next", "Combat", narrow, "Next")
    card = await taps(club, ana, card.says("3 of 5 points", "3 skills"), "Axe", "Dodge")
    card = await taps(club, ana, card.says("Axe Great · Dodge Good"), "Fill in the rest")
    held = (await name_and_save(club, ana, card, "Wren")).public
    held.says("Wren waits for approval", "Audit 5 of 5 points · no flags", "Axe +3")
    assert (await club.tap(ana, held, "Approve")).refused
    assert not (await club.refused(ana, "character show")).says("Wren waits").buttons
    await club.tap(club.gm, held, "Send back")
    await club.tap(ana, await club.run(ana, "character build"), "Save")
    await club.restart()
    audit = await club.tap(club.gm, await club.run(club.gm, "pending"), "Full audit")
    approved = await club.tap(club.gm, audit.says("Combat (2 points)"), "Approve")
    approved.public.says("Wren joins the game")

    preview = await club.run(ana, "character import", file=("w.txt", b"Name: Wren\nOar: Good"))
    (await club.tap(ana, preview, "Save")).public.says("Wren's changes wait for approval")
    (await club.sheet("Wren")).omits("Oar")
    await club.run(ana, "library save", name="Wren")
    await club.run(ana, "character delete", name="Wren")
    (await club.run(ana, "library use", name="Wren")).public.says("Wren waits for approval")


async def test_an_in_nomine_character_changes_type_and_keeps_what_still_fits(club):
    ana = club.ana
    await club.start("in-nomine")
    card = await club.run(ana, "character build", name="Sariel")
    card = await taps(club, ana, card, "Next", "Seraph", "Next", "Celestial Forces Good", "Next")
    card = await taps(club, ana, card, "Perception Great")
    card = await taps(
        club, ana, card.says("Will Fair, Perception Great"), "Next", "Vessel 2", "Next"
    )
    card = await taps(club, ana, card, "Dodge", "Next", "Corporeal Healing")
    card = await taps(club, ana, card, "Corporeal Healing (2 Gifts)")
    card.says("1 level of Forces · 40 of 54 points")
    card = await taps(club, ana, card, "Next", "Type", "Demon")
    card = await taps(club, ana, card.says("came off: Seraph."), *["Next"] * 7)
    card = await taps(club, ana, card.says("Not chosen yet: Band."), "Fill in the rest")
    saved = await club.tap(ana, card, "Save")
    saved.public.says("Type Demon", "Perception Great", "Vessel 2", "Essence 9/9").omits("Note")


async def test_a_draft_is_exported_and_erased_with_its_owner(club):
    ana = club.ana
    await club.start("grofzg")
    card = await club.run(ana, "character build", name="Ida")
    await taps(club, ana, card, "Grim")
    card = await club.run(ana, "character build")
    card = await taps(club, ana, card, "Start over", "Keep it", "Fill in the rest")
    card = await taps(club, ana, card.says("Grim"), "Start over", "Throw it away")
    await taps(club, ana, await club.run(ana, "character build", name="Ida"), "Sly", "Thief")
    await club.set("sheets", "approved")
    await club.player(ana, "Zelda", "sword 4")
    _, data = await (await club.run(ana, "privacy export")).file()
    assert b"Ida" in data
    assert b"calling: Thief" in data
    assert b"Zelda" in data
    assert b"Grim" not in data
    await club.tap(ana, await club.run(ana, "privacy delete"), "Delete")
    _, data = await (await club.run(ana, "privacy export")).file()
    assert b"Nothing." in data
    _, data = await (await club.run(club.gm, "campaign export")).file()
    assert b"Zelda" not in data
    (await club.run(club.gm, "pending")).says("Nobody owes an answer.")
    (await club.run(ana, "character build")).says("New character")


async def test_a_generated_npc_is_offered_read_and_claimed_once(club):
    await club.start("fudge")
    made = await club.run(club.gm, "npc generate", name="Brick", kind="brute", level="Great")
    assert not made.says("Club Great").public.messages
    await club.refused(club.ana, "npc offer", name="Brick")
    offer = (await club.run(club.gm, "npc offer", name="Brick")).omits("Club")
    assert "Take a ready-made one" in (await club.run(club.ana, "character build")).buttons
    await club.set("sheets", "locked")
    card = await club.refused(club.ana, "character build")
    card = await taps(club, club.ana, card, "Take a ready-made one", "Brick")
    (await club.tap(club.ana, card.says("Club Great"), "Claim")).public.says("now plays Brick")
    assert (await club.tap(club.ben, Seen(offer.messages), "Claim")).refused
    assert (await club.tap(club.ben, offer, "Read the sheet")).refused
    await club.npc("Lurker", "Bite: Good", hidden=True)
    cast = await club.tap(club.gm, await club.run(club.ben, "panel"), "My sheet")
    (await taps(club, club.gm, cast, "Lurker")).says("Bite Good")


async def test_stored_texts_move_to_another_campaign_as_one_file(club):
    gm = club.gm
    await club.start("in-nomine")
    await club.npc("Watcher", "Choir: Grigori (Will)")
    for subject in ("Seraphim", "Grigori", "Corporeal Healing"):
        await club.run(gm, "innomine text", subject=subject, digit=2, text=f'Says "{subject}".')
    before = await club.run(gm, "innomine texts")
    name, data = await before.file()
    club.channel = club.guild.create_text_channel("sequel")
    await club.start("in-nomine")
    await club.refused(club.ana, "innomine texts", file=(name, data))
    for old, new, cause in (b"[Seraph", b"[Serpah", "Serpah"), (b"2 =", b"7 =", "7"):
        (await club.refused(gm, "innomine texts", file=(name, data.replace(old, new)))).says(cause)
    stored = await club.run(gm, "innomine texts", file=(name, data))
    assert not stored.says("3 new").public.messages
    assert (await club.run(gm, "innomine texts")).text == before.text
    await club.run(gm, "undo")
    (await club.run(gm, "innomine texts")).says("None yet")
