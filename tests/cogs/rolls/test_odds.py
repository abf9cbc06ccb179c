"""/odds through the real cog. The club's dice fail any test in which one is rolled."""

import io

import discord
import icepool
import pytest
from PIL import Image

from tests.support.club import Seen

DF = icepool.Die([-1, 0, 1])
SWING = 4 @ DF - 4 @ DF


def chance(die, lowest=-99, highest=99):
    return f"{float(die.probability('>=', lowest) - die.probability('>', highest)):.1%}"


@pytest.fixture
async def duel(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Strength: Mediocre; Sword: Good; Weapon: Sword +3")
    await club.player(
        club.ben, "Ted", "Sword: Fair; Dodge: Great; Armor: Leather +1; Defense: Sword"
    )
    return club


async def test_a_roll_needs_no_campaign_and_comes_with_a_chart(club):
    seen = await club.run(club.ana, "odds", what="Fair", vs="Good")
    seen.says("Success 38.3%", "Failure 61.7%", "Good 19.8% · at least 38.3%", "Terrible−1 1.2%")
    assert not seen.public.messages
    _, data = await seen.file()
    assert Image.open(io.BytesIO(data)).format == "PNG"


async def test_odds_work_in_a_direct_message(club):
    result = await club.ana.user.slash("odds", what="2d6+3 vs 11")
    seen = Seen(club.ana.user.dm_channel.history(viewer=club.ana.user), result)
    seen.says("Success 41.7%", "Average 10.0").omits("permission")
    assert await seen.file()


async def test_without_attach_files_the_text_still_comes(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("bare", overwrites=denied)
    seen = await club.run(club.ana, "odds", what="Fair vs Good")
    assert not seen.says("38.3%", "Attach Files").messages[0].attachments


async def test_wounds_conditions_and_modifiers_count(duel):
    await duel.run(duel.gm, "wound", target="Bill", damage="Hurt")
    await duel.run(duel.gm, "condition add", target="Bill", name="Aim", modifier=2, lasts="next")
    for _ in range(2):
        seen = await duel.run(duel.ana, "odds", what="Sword+1 vs Superb", modifier=-2)
        seen.says("Aim +2", "wounds −1", f"Success {chance(4 @ DF, 2)}")


async def test_a_contest_gives_each_margin(duel):
    lead = SWING + 1
    for asked in ({"against": "Ted"}, {"vs": "Ted"}, {"what": "Sword vs ted"}):
        (await duel.run(duel.ana, "odds", **{"what": "Sword"} | asked)).says(
            f"Bill wins {chance(lead, 1)}",
            f"Tie {chance(lead, 0, 0)}",
            f"Ted wins {chance(lead, highest=-1)}",
            f"Bill by 2 {chance(lead, 2, 2)}",
            f"Bill by 6 or more {chance(lead, 6)}",
            f"Ted by 4 or more {chance(lead, highest=-4)}",
        )


async def test_a_contest_with_a_difficulty_can_have_no_winner(club):
    seen = await club.run(club.ana, "odds", what="Fair", against="Fair", vs="Great")
    short = icepool.map(lambda a, b: int(a != b and max(a, b) < 2), 4 @ DF, 4 @ DF)
    won = icepool.map(lambda a, b: int(a > b and a >= 2), 4 @ DF, 4 @ DF)
    seen.says(f"Neither reaches Great {chance(short, 1)}", f"ana wins {chance(won, 1)}")


async def test_a_namesake_of_the_opposition_keeps_both_verdicts(club):
    await club.start("fudge")
    await club.player(club.ana, "The opposition", "Sword: Good")
    seen = await club.run(club.ana, "odds", what="Sword", against="Fair")
    seen.says(f"wins {chance(SWING, 0)}", f"wins {chance(SWING, highest=-2)}")


async def test_an_attack_gives_each_wound_and_changes_nothing(duel):
    before = (await duel.run(duel.gm, "log")).text
    damage = (SWING + 1).map(lambda margin: margin + 2 - 1 if margin > 0 else 0)
    (await duel.run(duel.ana, "odds", what="Sword", target="Ted")).says(
        f"No wound {chance(damage, 0, 0)}",
        f"Ted takes a Scratch {chance(damage, 1, 2)}",
        f"Ted is Hurt {chance(damage, 3, 4)}",
        f"Ted is Very Hurt {chance(damage, 5, 6)}",
        f"Ted is Incapacitated {chance(damage, 7, 8)}",
        f"Ted is Near Death {chance(damage, 9)}",
    )
    assert (await duel.run(duel.gm, "log")).text == before
    (await duel.sheet("Ted")).says("Hurt □")


async def test_a_full_box_moves_its_chance_up_the_track(duel):
    await duel.run(duel.gm, "wound", target="Ted", damage="Hurt")
    damage = (SWING + 2).map(lambda margin: margin + 1 if margin > 0 else 0)
    seen = await duel.run(duel.ana, "odds", what="Sword", target="Ted")
    seen.says(f"Ted is Very Hurt {chance(damage, 3, 6)}").omits("is Hurt")


async def test_house_rules_and_a_named_defense_count(duel):
    await duel.set("combat", "exchange")
    await duel.set("grazing", "on")
    seen = await duel.run(
        duel.gm, "odds", what="Sword", target="Ted", defense="Dodge", character="Bill"
    )
    lead = SWING - 1
    seen.says(f"Ted takes a Scratch {chance(lead, 1, 1)}").omits("Bill takes", "Bill is")
    seen = await duel.run(duel.ana, "odds", what="Sword", target="Ted")
    seen.says(f"Bill takes a Scratch {chance(SWING + 1, -2, -1)}")


async def test_someone_who_cannot_act_defends_with_no_dice(duel):
    await duel.run(duel.gm, "wound", target="Ted", damage="Incapacitated")
    seen = await duel.run(duel.ana, "odds", what="Sword", target="Ted")
    seen.says("cannot act, so Poor · no dice", f"Bill wins {chance(4 @ DF + 3, 1)}")


async def test_grofzg_uses_three_dice_or_none(club):
    await club.start("grofzg")
    await club.player(club.ana, "Ida", "sword 5")
    await club.player(club.ben, "Urs", "sword 3")

    async def odds(**options):
        return await club.run(club.ana, "odds", what="sword", **options)

    (await odds(vs="6")).says("3dF", f"Success {chance(3 @ DF, 1)}")
    (await odds(vs="6", chance=False)).says("Success 0.0%")
    (await odds(target="Urs")).says("no dice", "Urs takes a Light hit 100.0%")
    lead = 3 @ DF - 3 @ DF + 2
    (await odds(target="Urs", chance=True)).says(
        f"Urs takes a Severe hit {chance(lead, 3, 3)}",
        f"Ida takes a Scratch {chance(lead, -1, -1)}",
    )
    await club.run(club.gm, "luck give", target="Ida")
    await club.run(club.ana, "luck spend", use="next")
    (await odds(vs="7")).says("Success 100.0%")
    (await odds(against="7")).says("Ida by 1 100.0%")


async def test_odds_against_an_npc_are_the_gms(duel):
    await duel.npc("Stranger", "Poisoning: Superb; Sword: Good")
    await duel.npc("Good", "Sword: Superb")
    asked = [{"target": "Stranger"}, {"vs": "Stranger"}, {"against": "Good"}]
    asked += [{"against": "Stranger", "their": trait} for trait in ("Poisoning", "Juggling")]
    refusals = {(await duel.refused(duel.ana, "odds", what="Sword", **a)).text for a in asked}
    assert len(refusals) == 1
    await duel.refused(duel.ana, "odds", what="Poisoning", character="Stranger")
    seen = await duel.run(duel.gm, "odds", what="Sword", against="Stranger", character="Bill")
    assert not seen.says(f"Tie {chance(SWING, 0, 0)}").public.messages


async def test_a_hidden_npc_is_nobody(duel):
    before = await duel.refused(duel.ana, "odds", what="Sword vs Lurker")
    await duel.npc("Lurker", "Sword: Good", hidden=True)
    assert (await duel.refused(duel.ana, "odds", what="Sword vs Lurker")).text == before.text


async def test_bad_questions_are_refused_with_their_cause(duel):
    for options, cause in [
        ({"what": "100d10000"}, "600,000 steps"),
        ({"what": "Sword", "target": "Ted", "against": "Ted"}, "against"),
        ({"what": "Sword", "weapon": "Sword"}, "target"),
        ({"what": "Sword", "their": "Dodge"}, "their"),
        ({"what": "2d6", "chance": False}, "chance"),
        ({"what": "2d6", "against": "Ted"}, "levels"),
        ({"what": "Swrod"}, "Sword"),
    ]:
        (await duel.refused(duel.ana, "odds", **options)).says(cause)


async def test_the_largest_questions_fit_on_one_card(club):
    for what in ("100d100 vs 5100", "100dF vs Superb", "d300*d300*1000000"):
        (await club.run(club.ana, "odds", what=what)).says("at least 100.0%").omits("more lines")


async def test_in_nomine_counts_essence_without_spending_it_and_reads_capacity(club):
    await club.start("in-nomine")
    await club.player(club.ana, "Sariel", "Choir: Seraph; Intelligence: Fair")
    await club.player(club.ben, "Nisroc", "Band: Djinn; Intelligence: Fair")
    before = (await club.sheet("Sariel")).text
    seen = await club.run(club.ana, "odds", what="Intelligence vs Great", essence=2)
    seen.says("Essence +2", f"Success {chance(4 @ DF, 0)}")
    seen = await club.run(club.ana, "odds", what="Intelligence", target="Nisroc", realm="ethereal")
    seen.says(
        f"Nisroc takes a Scratch {chance(SWING, 1, 2)}",
        f"Nisroc loses 1 level of capacity {chance(SWING, 3, 4)}",
    )
    assert (await club.sheet("Sariel")).text == before
