"""Long lists, odd names, missing permissions and faults."""

import logging

import pytest

from tests.support.club import fudge, markdown

LONG = "Legionary_of*the|Ninth" + "_*" * 39


async def test_a_hundred_and_twenty_skills_page(table):
    names = [f"Obscure Lore of the Region {a}{b}z" for a in "ABCDEFGHIJKL" for b in "abcdefghij"]
    await table.player(table.cy, "Sage", "; ".join(f"{name}: Good" for name in names))
    for command in ("character show", "character cost"):
        first = await table.run(table.cy, command)
        (await table.tap(table.cy, first.says(names[0]), "More ▶")).says(names[-1])
    posted = await table.tap(
        table.cy, await table.run(table.cy, "character show"), "Post to channel"
    )
    posted.public.says(names[0], names[-1])


async def test_sixty_npcs_with_long_names_fit_everywhere(table):
    await table.npc(LONG, "Sword: Fair", count=60)
    [_, suggested] = await table.suggest(table.ana, "attack", "target", "_* 37")
    await table.run(table.ana, "attack", fudge(0, 0), target=suggested)
    (await table.sheet(f"{LONG} 37")).says("Hurt ■")
    for number in range(1, 61, 2):
        await table.run(table.gm, "wound", target=f"{LONG} {number}", damage="1")
    turn = await table.run(table.gm, "fight start", fudge(4, *[0] * 62), trait="Sword")
    card = await table.tap(table.ana, turn.says("your move", "more lines"), "Attack…")
    card = await table.tap(table.ana, card, "More choices ▶")
    [attack] = card.buttons
    (await table.tap(table.ana, card, attack, fudge(0, 4))).says("misses")
    (await table.run(table.gm, "party")).says("Page 1 of")
    (await table.run(table.gm, "party", live=True)).says("more lines")
    (await table.run(table.gm, "rest", time="minutes")).says("more lines")
    log = await table.run(table.gm, "log")
    older = await table.tap(table.gm, log, "◀ Older")
    assert (await table.tap(table.gm, older, "Newer ▶")).text == log.text


async def test_a_crowd_that_fares_alike_shares_a_row(table):
    await table.npc("Guard", "Sword: Fair", count=40)
    await table.run(table.gm, "wound", target="Guard 3", damage="3")
    (await table.run(table.ana, "party")).says(
        "Guard 1 to 2 · Unhurt", "Guard 3 · Hurt ■", "Guard 4 to 40"
    )


@pytest.mark.parametrize(
    "name",
    [
        "@everyone **x ||y",
        "<@123456789012345678>",
        "[a](https://example.com)",
        "`tick` # -# > _",
        "'); DROP TABLE entries;--",
    ],
)
async def test_a_name_stays_text(table, name):
    await table.player(table.cy, name, "Sword: Good")
    roll = await table.run(table.cy, "roll", fudge(0), what="Sword", note=f"> {name}")
    assert roll.text.count(name) == 2
    assert name not in markdown(roll.messages[0]) or name.startswith("'")
    (await table.run(table.gm, "log", character=name)).says("rolls Sword")


async def test_names_past_the_limit_are_refused_with_the_limit(table):
    (await table.refused(table.cy, "character create", name="x" * 201, sheet="Sword: Good")).says(
        "200"
    )
    (await table.refused(table.gm, "npc add", name="Rat", sheet="Bite: Poor", count=201)).says(
        "200"
    )


async def test_an_old_card_that_cannot_be_edited_names_the_permission(table):
    await table.run(table.gm, "wound", target="Ted", damage="3")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    (await table.run(table.gm, "undo")).says("View Channel").public.says("Undid")


async def test_an_unexpected_error_is_logged_rolled_back_and_apologized_for(
    table, monkeypatch, caplog
):
    def broken(table, action, **_):
        action.resolve(table.state)
        table.state.cast.clear()
        raise ZeroDivisionError("Sword: Good")

    with monkeypatch.context() as patch:
        patch.setattr("bot.features.rolls.rolls.perform", broken)
        sorry = await table.attempt(table.ana, "check", what="Sword")
    assert not sorry.says("Sorry", "Nothing was changed").omits("⚠").public.messages
    [record] = [r for r in caplog.records if r.levelno == logging.ERROR]
    assert "/check failed with ZeroDivisionError" in record.getMessage()
    caplog.clear()
    (await table.run(table.ana, "check", what="Sword")).says("Bill")
