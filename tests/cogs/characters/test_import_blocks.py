"""Several characters in one file, and guesses corrected by tapping."""

from tests.support.club import fudge
from tests.support.office_files import pdf, xlsx

MILL = """\
# The Mill
## Toll Keeper
Cudgel: Good
Haggling: Splendid
## Marsh Hound
Bite: Great
## Miller
Milling: Fair
"""


async def test_an_adventure_is_previewed_corrected_saved_and_undone(club):
    await club.start("fudge")
    await club.refused(club.ana, "npc import")
    preview = await club.fill(club.gm, await club.run(club.gm, "npc import"), sheet=MILL)
    preview.says("Import 3 NPCs?", "Bite Great", "Haggling: Splendid", "The Mill")
    await club.restart()
    keeper = await club.tap(club.gm, preview, "Toll Keeper")
    keeper = (await club.tap(club.gm, keeper, "Haggling: Great")).omits("Not understood")
    miller = await club.tap(club.gm, await club.tap(club.gm, keeper, "Back to the list"), "Miller")
    preview = await club.tap(club.gm, miller, "Leave this one out")
    saved = (await club.tap(club.gm, preview, "Save all 2")).says("2 NPCs imported")
    assert not saved.public.messages
    (await club.sheet("Toll Keeper")).says("Haggling Great").omits("Bite", "Splendid")
    (await club.run(club.ana, "log")).omits("Keeper", "Hound")
    await club.tap(club.gm, saved, "Undo")
    await club.refused(club.gm, "character show", name="Marsh Hound")


async def test_two_hundred_rows_of_a_workbook_and_a_scan(club):
    await club.start("fudge")
    rows = [["Name", "Strength", "Sword"], *([f"Guard {n}", "Fair", n % 3] for n in range(200))]
    file = ("guards.xlsx", xlsx({"Guards": rows}))
    preview = await club.run(club.gm, "npc import", file=file, hidden=False)
    preview = await club.tap(club.gm, await club.tap(club.gm, preview, "More ▶"), "More choices ▶")
    await club.tap(club.gm, preview.says("Page 2"), "Save all 200")
    (await club.sheet("Guard 199")).says("Sword Good").omits("hidden")
    (await club.refused(club.gm, "npc import", file=("scan.pdf", pdf([])))).says("it is a scan")


async def test_a_player_chooses_a_block_corrects_it_and_keeps_their_saved_rolls(club):
    await club.start("fudge")
    await club.player(club.ana, "Toll Keeper", "Cudgel: Fair; Saved roll: Whack = Haggling+1")
    text = MILL.replace("Haggling", "A: Grand\nB: Grand\nC: Grand\nD: Grand\nHaggling")
    which = await club.run(club.ana, "character import", file=("mill.md", text.encode()))
    assert which.buttons[:4] == ["Toll Keeper", "Marsh Hound", "Miller", "It is all one character"]
    preview = (await club.tap(club.ana, which, "Toll Keeper")).omits("Bite")
    preview = await club.tap(club.ana, preview, "Haggling: Splendid")
    await club.restart()
    preview = (await club.tap(club.ana, preview, "Haggling: Great")).omits("Splendid")
    (await club.tap(club.ana, preview, "Save")).public.says("Haggling Great")
    (await club.run(club.ana, "roll", fudge(0), what="Whack")).says("→ Superb")
