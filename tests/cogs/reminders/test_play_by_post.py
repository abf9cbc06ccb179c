"""Challenges that wait, calls for a roll, and /pending."""

from tests.support.club import fudge


async def attack_zoe(club):
    return await club.run(club.ana, "attack", target="Zoë")


async def test_only_the_defender_is_pinged_and_the_result_is_a_new_message(table):
    start = len(table.env.http_requests)
    waiting = await attack_zoe(table)
    [sent] = [r.json["data"] for r in table.env.http_requests[start:] if r.method == "POST"]
    assert sent["allowed_mentions"] == {"parse": [], "users": [table.ben.id]}
    assert (await table.tap(table.ana, waiting, "Defend (Dodge)")).refused
    hit = await table.tap(table.ben, waiting, "Defend (Dodge)", fudge(0, -2))
    assert hit.says("Damage 3").messages[-1].id != waiting.messages[0].id
    table.now(waiting).says("Answered").omits("Damage")


async def test_a_second_answer_finds_nothing_to_do(table):
    await attack_zoe(table)
    pending = await table.run(table.ben, "pending")
    await table.tap(table.ben, pending, "Defend (Dodge)", fudge(0, -2))
    assert (await table.tap(table.ben, pending, "Defend (Dodge)")).says("already").refused
    (await table.sheet("Zoë")).says("Hurt ■", "Very Hurt □")


async def test_the_defender_can_choose_a_trait_by_tapping(table):
    card = await table.tap(table.ben, await attack_zoe(table), "Defend with…")
    form = await table.tap(table.ben, card, "Type it…")
    (await table.fill(table.ben, form, fudge(0, 0), **{"with": ["1"]})).says(
        "Zoë · Sword Fair", "Damage 3"
    )


async def test_a_waiting_attack_meets_the_sheets_as_they_are_when_it_is_answered(table):
    await attack_zoe(table)
    await table.run(table.ben, "character edit", changes="Armor: Mail +2; Name: Zed")
    await table.run(table.gm, "wound", target="Bill", damage="Hurt")
    hit = await table.run(table.ben, "defend", fudge(1, -2))
    hit.says("Bill attacks Zed", "wounds −1", "Damage 1 (1 + ODF 2 − DDF 2)")


async def test_ruling_an_attack_lapses_if_the_attacker_falls_first(table):
    await attack_zoe(table)
    await table.run(table.gm, "wound", target="Bill", damage="7")
    (await table.run(table.ben, "defend")).says("Bill can no longer act")


async def test_challenges_are_answered_oldest_first_by_the_player_or_a_gm(table):
    await attack_zoe(table)
    await table.run(table.gm, "contest", what="Sword", against="Zoë", character="Ted")
    (await table.run(table.cy, "pending")).says("Bill attacks Zoë", "Ted challenges Zoë")
    await table.refused(table.gm, "defend")
    (await table.run(table.gm, "defend", fudge(0, 4), character="Zoë")).says("Bill attacks Zoë")
    (await table.run(table.ben, "defend", fudge(0, 1))).says("Ted against Zoë")


async def test_a_challenge_is_withdrawn_by_its_maker_canceled_by_a_gm_or_dropped_with_its_target(
    table,
):
    await attack_zoe(table)
    await table.run(table.ana, "undo")
    await table.refused(table.ben, "defend")
    waiting = await attack_zoe(table)
    await table.tap(table.gm, await table.run(table.gm, "pending"), "Cancel")
    table.now(waiting).says("Canceled")
    await attack_zoe(table)
    await table.run(table.ben, "character delete", name="Zoë")
    (await table.run(table.gm, "pending")).says("Nobody owes an answer")


async def test_undoing_an_answer_makes_the_attack_wait_again(table):
    waiting = await attack_zoe(table)
    await table.run(table.ben, "defend", fudge(0, 0))
    await table.refused(table.ana, "undo")
    await table.run(table.gm, "undo")
    (await table.tap(table.ben, table.now(waiting), "Defend (Dodge)", fudge(0, 2))).says("misses")


async def test_a_player_can_defend_automatically(table):
    await table.run(table.ben, "character autodefend")
    (await table.run(table.ana, "attack", fudge(0, -2), target="Zoë")).says("Damage 3")
    await table.run(table.ben, "character autodefend", on=False)
    assert "Defend (Dodge)" in (await attack_zoe(table)).buttons


async def test_two_characters_of_one_player_fight_at_once(table):
    await table.player(table.ana, "Squire", "Sword: Fair")
    await table.run(table.ana, "character use", name="Bill")
    (await table.run(table.ana, "attack", fudge(0, 0), target="Squire")).says("Bill wins by 1")
    await table.refused(table.ana, "attack", target="Bill")


async def test_a_call_gathers_each_result_once_on_one_card(table):
    await table.refused(table.ana, "ask", what="Climbing")
    call = await table.run(table.gm, "ask", what="climbing", vs="Good")
    await table.restart()
    assert (await table.tap(table.cy, call, "Roll")).refused
    rolled = await table.tap(table.ben, call, "Roll", fudge(4))
    assert [m.id for m in rolled.messages] == [m.id for m in call.messages]
    rolled.says("Zoë", "→ Superb+3 · Success", "Critical success", "Waiting for Bill")
    assert (await table.tap(table.ben, call, "Roll")).refused
    await table.tap(table.gm, await table.run(table.gm, "pending"), "Roll for the rest", fudge(2))
    assert "Roll" not in table.now(call).says("→ Fair · Failure").omits("Waiting").buttons
    (await table.run(table.gm, "pending")).says("Nobody owes an answer")


async def test_a_calls_card_follows_luck_and_undo(table):
    await table.run(table.gm, "luck give", target="Bill")
    call = await table.run(table.gm, "ask", what="Sword vs Great")
    rolled = await table.tap(table.ana, call, "Roll", fudge(0))
    await table.tap(table.ana, rolled, "Spend luck: raise")
    table.now(call).says("luck +1", "→ Great · Success")
    await table.run(table.gm, "undo")
    await table.run(table.gm, "undo")
    table.now(call).says("Waiting for Bill and Zoë")


async def test_a_long_pending_list_pages(table):
    for _ in range(9):
        await attack_zoe(table)
    first = (await table.run(table.gm, "pending")).says("Page 1 of 3")
    (await table.tap(table.gm, first, "More ▶")).says("Page 2 of 3")
