"""Grofzg: the story of Ailcluaide and the Roman guard, then the rulings."""

import pytest

from tests.support.club import faces

PICT = "strength 2, size 2, sword 4, sneak 5, swim 1, climb 4, enchantments 2"


@pytest.fixture
async def club(club):
    await club.start("grofzg")
    await club.player(club.ana, "Ailcluaide", f"Description: A small Pictish warrior.\n{PICT}")
    await club.npc("Guard", "watch professional, sword great")
    return club


async def hit(club, *damages):
    for damage in damages:
        seen = await club.run(club.gm, "wound", target="Guard", damage=str(damage))
    return seen


async def test_example_ailcluaides_sheet(club):
    sheet = await club.sheet("Ailcluaide")
    sheet.says("A small Pictish warrior.", "sneak great (5)", "swim terrible (1)", "Luck 0")
    (await club.refused(club.ana, "character cost")).says("no point budget")


async def test_example_the_guard_is_surprised_beaten_back_and_spared(club):
    options = {"what": "sneak", "against": "Guard", "their": "watch", "chance": True}
    sneak = await club.run(club.ana, "contest", faces("+00 000"), **options)
    sneak.says("→ unbelievable (6)", "→ great (5)", "Ailcluaide wins by 1")
    await club.run(club.gm, "condition add", target="Guard", name="surprised", modifier=-2)
    fight = await club.run(club.ana, "attack", target="Guard", with_="sword")
    fight.says("surprised −2", "Ailcluaide wins by 1", "Scratch ■□□")
    await club.refused(club.ana, "grofzg decide", outcome="no wound")
    spared = await club.run(club.gm, "grofzg decide", outcome="no wound")
    spared.says("Ailcluaide wins by 1", "waives the wound", "Scratch □□□")


@pytest.mark.parametrize("level", ["5", "great", "Professional", "great (5)", "good+1"])
async def test_a_level_is_a_number_a_word_or_a_rank(club, level):
    (await club.run(club.ana, "check", what=level, vs=level)).says("→ great (5)", "Success")


async def test_ruling_an_unnamed_difficulty_is_normal(club):
    (await club.run(club.ana, "check", what="cooking")).says("vs normal (3)", "Success")
    (await club.run(club.ana, "check", what="size")).says("Failure")


async def test_totals_off_the_ladder_are_numbers_and_nothing_is_critical(club):
    (await club.run(club.ana, "roll", faces("+++"), what="sneak")).says("→ 8")
    (await club.run(club.ana, "roll", faces("---"), what="swim")).says("→ −2")
    (await club.run(club.ana, "roll", faces("++++"), what="4dF")).omits("Critical")


async def test_the_gm_decides_for_routine_or_drama(club):
    await club.run(club.ana, "check", what="swim")
    (await club.run(club.gm, "grofzg decide", outcome="success")).says("Success", "the GM's word")
    (await club.run(club.gm, "grofzg decide", outcome="as rolled")).says("Failure")


async def test_either_side_is_hit_and_weapons_add_nothing(club):
    await club.run(club.gm, "character edit", name="Guard", changes="Weapon: sword +3")
    lost = await club.run(club.ana, "attack", target="Guard", with_="sword", modifier=-1)
    lost.says("Guard wins by 2", "Damage 2", "Ailcluaide takes a Light hit", "Light ■◇")


async def test_a_full_box_marks_a_worse_temporary_one_until_the_fight_ends(club):
    (await hit(club, 1, 1, 1, 1)).says("Scratch ■■■", "Light □◆", "Penalty −1")
    (await hit(club, 1)).says("Severe □◆", "Penalty −2")
    (await club.run(club.gm, "fight end")).says("Scratch ■■■", "Light □◇", "Severe □◇")
    await club.run(club.gm, "rest", time="minutes")
    (await club.sheet("Guard")).says("Scratch ■■■")
    (await club.run(club.gm, "rest", time="days")).says("Scratch □□□")


async def test_ruling_threatening_stops_a_fighter_and_deadly_kills_nobody(club):
    (await hit(club, 4)).says("Threatening ■◇", "Cannot act")
    (await hit(club, 9, 5)).says("no box left", "for the GM")
    beaten = await club.run(club.ana, "attack", target="Guard", with_="swim")
    beaten.says("→ poor (2)", "Guard wins by 1", "misses")


async def test_luck_can_choose_failure(club):
    await club.run(club.gm, "luck give", target="Ailcluaide", points=2)
    await club.run(club.ana, "check", what="sneak")
    (await club.run(club.ana, "luck spend", use="fail")).says("Failure", "Luck 1")
    (await club.run(club.ana, "luck spend")).says("Success", "Luck 0")


async def test_luck_spent_ahead_decides_only_the_next_action(club):
    await club.run(club.gm, "luck give", target="Ailcluaide", points=2)
    (await club.run(club.ana, "luck spend", use="next")).says("Luck 1")
    await club.refused(club.ana, "luck spend", use="next")
    await club.run(club.ana, "roll", [3], what="d6")
    won = await club.run(club.ana, "attack", target="Guard", with_="swim")
    won.says("Ailcluaide wins by 1", "by luck", "Guard takes a Scratch")
    (await club.run(club.ana, "check", what="swim")).says("Failure")


async def test_ruling_luck_in_a_fight_wins_by_one_and_two_points_cancel(club):
    await club.player(club.ben, "Brude", "sword 7")
    await club.run(club.gm, "luck give", target="party")
    await club.run(club.ana, "attack", target="Brude", with_="sword")
    lost = (await club.run(club.ben, "defend")).says("Brude wins by 3", "Severe ■◇")
    turned = await club.tap(club.ana, lost, "Spend luck: succeed")
    turned.says("Ailcluaide wins by 1", "Severe □◇", "Scratch ■□□")
    (await club.tap(club.ben, turned, "Spend luck: succeed")).says(
        "Brude wins by 3", "luck cancels out"
    )
    (await club.sheet("Ailcluaide")).says("Severe ■◇", "Luck 0")
    (await club.sheet("Brude")).says("Scratch □□□", "Luck 0")


async def test_ruling_an_advancement_point_raises_a_skill_to_at_most_seven(club):
    await club.refused(club.ana, "grofzg advance", trait="sneak")
    await club.run(club.gm, "grofzg award", target="Ailcluaide", points=4)
    await club.run(club.ana, "grofzg advance", trait="sneak")
    (await club.run(club.ana, "grofzg advance", trait="sneak")).says("sneak legendary (7)")
    await club.refused(club.ana, "grofzg advance", trait="sneak")
    (await club.run(club.ana, "grofzg advance", trait="riding")).says("good (4)", "Advancement 1")
    await club.refused(club.gm, "fudge award", target="Ailcluaide", points=1)


async def test_luck_is_not_wasted_on_a_fight_already_won_against_an_npc(club):
    await club.run(club.gm, "luck give", target="Ailcluaide")
    await club.run(club.ana, "attack", target="Guard", with_="sword", modifier=3)
    (await club.refused(club.ana, "luck spend")).says("keep the point")
