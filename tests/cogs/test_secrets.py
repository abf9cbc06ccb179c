"""Nothing secret, and no NPC's sheet, reaches a player."""

from functools import partial

import pytest

from tests.support.club import fudge


async def test_a_secret_roll_is_for_the_roller_and_the_gm_until_revealed(table):
    roll = await table.run(table.ana, "roll", fudge(2), what="Sword", secret=True, note="ambush")
    assert not roll.public.messages
    (await table.run(table.gm, "log")).says("ambush", "(secret)")
    (await table.run(table.ben, "log", character="Bill")).omits("ambush")
    for command in ("why", "reveal", "undo"):
        (await table.refused(table.ben, command, entry=roll.number)).omits("Sword")
    shown = await table.tap(table.ana, roll, "Reveal")
    assert "Reveal" not in shown.public.says("ambush", "→ Superb").buttons
    (await table.run(table.ben, "log")).says("ambush")


async def test_reworking_or_undoing_a_secret_roll_stays_secret(table):
    await table.run(table.gm, "luck give", target="Bill")
    await table.run(table.ana, "roll", fudge(0), what="Sword", secret=True)
    assert not (await table.run(table.ana, "luck spend")).public.messages
    assert not (await table.run(table.gm, "adjust", modifier=1)).public.messages
    (await table.run(table.ana, "log")).says("GM +1")
    assert not (await table.run(table.gm, "undo")).public.messages
    (await table.run(table.ben, "log")).omits("rolls Sword")


async def test_a_blind_roll_reaches_no_player_even_through_luck_or_the_log_file(table):
    await table.run(table.gm, "luck give", target="Bill")
    blind = await table.run(table.gm, "ask", fudge(2, -1), what="Perception vs Good", secret=True)
    assert not blind.says("→ Superb", "Success", "→ Mediocre", "Failure").public.messages
    (await table.refused(table.ana, "luck spend")).omits("Perception")
    log = (await table.run(table.ana, "log")).omits("Superb")
    _, text = await (await table.tap(table.ana, log, "Download")).file()
    assert b"Bill joins the game" in text
    assert b"Superb" not in text


async def test_an_npcs_sheet_reaches_no_player(table):
    await table.run(table.gm, "character edit", name="Ted", changes="Gift: Turncoat; Luck: 7")
    await table.run(table.gm, "luck give", target="Ted")
    seen = [
        await table.run(table.ana, "character show", name="Ted"),
        await table.run(table.ana, "party"),
        await table.run(table.ana, "log"),
        await table.refused(table.ana, "character cost", name="Ted"),
        await table.refused(table.ana, "roll", what="Poisonin", character="Ted"),
        await table.refused(table.ana, "contest", what="Sword", against="Ted", their="Poisonin"),
    ]
    for each in seen:
        each.omits("Poisoning", "Turncoat", "Luck 7", "Luck 8")
    for command, option, others in [
        ("roll", "what", {"character": "Ted"}),
        ("contest", "their", {"against": "Ted"}),
        ("attack", "defense", {"target": "Ted"}),
        ("attack", "with", {"character": "Ted"}),
    ]:
        assert await table.suggest(table.ana, command, option, "Poi", **others) == ["Poi"]
        assert await table.suggest(table.gm, command, option, "Poi", **others) == [
            "Poi",
            "Poisoning",
        ]


async def test_a_hidden_npc_does_not_exist_for_players_until_revealed(table):
    assert not (await table.npc("Assassin", "Knife: Great", count=2, hidden=True)).public.messages
    await table.run(table.gm, "wound", target="Assassin 1", damage="1")
    (await table.run(table.gm, "rest", time="minutes")).public.omits("Assassin")
    (await table.run(table.gm, "fight start")).omits("Assassin")
    assert not (
        await table.run(table.gm, "check", what="Knife", character="Assassin 2")
    ).public.messages
    for command in ("party", "log"):
        (await table.run(table.ana, command)).omits("Assassin")
    (await table.refused(table.ana, "attack", target="Asassin 1")).omits("Assassin")
    assert await table.suggest(table.ana, "attack", "target", "Ass") == ["Ass"]
    (await table.run(table.gm, "npc reveal", name="Assassin")).public.says("Assassin ×2 revealed")
    await table.run(table.ana, "attack", fudge(0, 4), target="Assassin 2")


async def test_taking_a_hidden_npcs_name_gives_nothing_away(table):
    await table.npc("Raven", "Knife: Great", hidden=True)
    (await table.player(table.cy, "Raven", "Sword: Fair")).omits("NPC", "Knife")
    (await table.sheet("Raven (NPC)")).says("Knife Great")


async def test_what_happens_in_a_private_thread_is_secret_in_the_log(table):
    hall = await table.enter_thread(private=True)
    (await table.run(table.ana, "roll", fudge(0), what="Sword", note="a plot")).public.says(
        "a plot"
    )
    table.channel = hall
    (await table.run(table.ben, "log")).omits("a plot")
    (await table.run(table.ana, "log")).says("a plot")
    assert not (await table.run(table.gm, "adjust", modifier=1)).public.messages


async def test_a_roll_made_for_an_absent_player_in_a_private_thread_is_not_theirs_to_read(table):
    hall = await table.enter_thread(private=True)
    await table.run(table.gm, "roll", fudge(0), what="Sword", character="Zoë", note="traitor")
    table.channel = hall
    (await table.run(table.ben, "log")).omits("traitor")


async def test_both_sides_can_read_the_answer_to_a_private_challenge(table):
    hall = await table.enter_thread(private=True)
    await table.run(table.ana, "attack", target="Zoë")
    table.channel = hall
    (await table.run(table.cy, "pending")).omits("Zoë")
    assert not (await table.run(table.gm, "defend", fudge(0, 0), character="Zoë")).public.messages
    for fighter in (table.ana, table.ben):
        (await table.run(fighter, "log")).says("Zoë wins by 1")
    (await table.run(table.cy, "log")).omits("wins")


async def test_a_contests_refusals_are_the_same_whatever_an_npc_has(table):
    await table.run(table.gm, "character edit", name="Ted", changes="Magic: non-existent")

    async def refusal(their, **more):
        options = {"what": "Sword", "against": "Ted", "their": their, **more}
        return (await table.refused(table.ana, "contest", **options)).text

    assert await refusal("Magic") == await refusal("Cooking")
    assert await refusal("Poisoning", essence=1) == await refusal("Cooking", essence=1)


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_hiding_an_npc_on_its_turn_posts_nothing_until_the_gm_passes_it(table, pace):
    await table.run(table.gm, "campaign set", setting="pace", value=pace)
    await table.npc("Orc", "Sword: Fair")
    turn = await table.run(table.gm, "fight start", order="Ted, Bill, Orc")
    before = [message.id for message in table.channel.history(viewer=table.ana)]
    (await table.run(table.gm, "npc hide", name="Ted")).says("/fight next")
    await table.run(table.gm, "undo")
    await table.run(table.gm, "npc hide", name="Ted")
    assert [message.id for message in table.channel.history(viewer=table.ana)] == before
    await table.restart()
    for command in ("pending", "party"):
        (await table.run(table.ana, command)).says("The GM").omits("Ted ")
    (await table.run(table.ana, "log")).omits("hidden")
    passed = await table.tap(table.gm, turn, "Next turn")
    passed.public.says("Round 1 · Bill is up", "Then: Orc").omits("The GM", "Ted ")


async def test_an_attack_still_waits_for_its_target_once_the_attacker_is_hidden(table):
    await table.run(table.gm, "attack", target="Bill", character="Ted", with_="Sword")
    await table.run(table.gm, "npc hide", name="Ted")
    (await table.run(table.ben, "pending")).says("Nobody owes an answer")
    owed = (await table.run(table.ana, "pending")).says("A challenge", "waiting for Bill")
    owed.omits("Ted ")
    answer = await table.tap(table.ana, owed, "Defend (Sword)", fudge(3, -3))
    answer.public.says("Something unseen strikes Bill")


async def test_a_wound_that_a_hidden_npc_shares_is_not_told_as_its_blow(table):
    await table.run(table.gm, "npc hide", name="Ted")
    hurt = await table.run(table.gm, "wound", target="Ted, Bill, Zoë", damage="3")
    hurt.public.says("Bill and Zoë take damage").omits("unseen", "Ted is", "Ted ·", "Ted,")


async def test_an_undone_sheet_leaves_the_channel_and_the_players_log(table):
    await table.player(table.gm, "Innkeeper", "Cooking: Fair; Notes: Leads the cult")
    await table.run(table.gm, "undo")
    log = await table.run(table.ana, "log")
    _, text = await (await table.tap(table.ana, log, "Download")).file()
    assert b"cult" not in text
    type(log)(table.channel.history(viewer=table.ana)).omits("cult", "Innkeeper")
    (await table.run(table.gm, "log")).says("Innkeeper joins the game")


async def test_a_restored_campaign_reveals_a_roll_and_posts_a_calls_results(table):
    roll = await table.run(table.ana, "roll", fudge(2), what="Sword", secret=True, note="ambush")
    await table.run(table.gm, "ask", what="Sword")
    backup = await (await table.run(table.gm, "campaign export")).file()
    table.channel = table.guild.create_text_channel("restored")
    await table.run(table.gm, "campaign import", file=backup)
    (await table.run(table.ana, "reveal", entry=roll.number)).public.says("ambush")
    first = await table.tap(table.ana, await table.run(table.ana, "pending"), "Roll", fudge(0))
    first.public.says("Bill", "Waiting for Zoë")
    second = await table.tap(table.ben, await table.run(table.ben, "pending"), "Roll", fudge(0))
    assert [m.id for m in second.public.messages] == [m.id for m in first.public.messages]
    table.now(first.public).says("Bill", "Zoë").omits("Waiting")


async def test_hidden_attackers_stay_nameless_through_luck_rulings_and_recaps(table):
    await table.run(table.gm, "luck give", target="Bill", points=3)
    await table.npc("Assassin", "Knife: Superb; Weapon: Knife +1", count=2, hidden=True)
    strike = partial(table.run, table.gm, "attack", target="Bill")
    plain = await table.run(table.gm, "wound", target="Bill", damage="1")
    first = await strike(fudge(4, 4), character="Assassin 1")
    first.public.says("Something unseen strikes Bill", "Bill is Hurt")
    await table.attempt(table.ana, "luck spend", use="raise")
    await table.run(table.ana, "luck spend", use="soften")
    group = await strike(fudge(0, 0, 0), character="Assassin")
    group.public.says("Something unseen strikes Bill")
    await table.run(table.gm, "adjust", entry=plain.number, modifier=2)
    await table.run(table.gm, "undo")
    for command in ("recap", "log", "stats", "pending"):
        await table.run(table.ana, command)
    for entry in range(plain.number, group.number + 3):
        await table.attempt(table.ana, "why", entry=entry)
    type(first)(table.channel.history(viewer=table.ana)).omits("Assassin", "Knife")
