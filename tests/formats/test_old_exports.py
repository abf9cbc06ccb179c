"""People keep their exports, so every later version must open these. Add files; never edit one."""

from pathlib import Path

import pytest

from bot.rules.facts import Words
from bot.table.table import Seat
from tests.support.backups import read_campaign
from tests.support.shorthand import imported, levels
from tests.support.tabletop import shown

EXPORTS = Path(__file__).parents[1] / "fixtures" / "exports"
FACTS = {
    "fudge": ("Sword", 1, (1,)),
    "grofzg": ("sword", 4, (2,)),
    "in-nomine": ("Sword", 1, (1,)),
}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("game", FACTS)
def test_every_version(game, version):
    trait, level, wounds = FACTS[game]
    data = (EXPORTS / f"v{version}-{game}-campaign.json").read_bytes()
    campaign, log = read_campaign(data, 1, 2, Seat(user=9, channel=3))
    bill, ted, spy = campaign.characters.values()
    assert (bill.name, bill.sheet.wounds, bill.sheet.luck) == ("Bill", wounds, 2)
    assert (ted.npc, spy.npc, spy.hidden) == (False, True, True)
    assert campaign.waiting[1].target == ted.number
    assert [fight.up.fighters for fight in campaign.fights.values()] == [(bill.number,)]
    assert "Bill attacks Ted" in [shown(entry, campaign).title for entry in log]
    assert [entry.subject for entry in log if entry.subject][:2] == ["Bill", "Ted"]
    for extension in ("json", "txt"):
        reading = imported(
            (EXPORTS / f"v{version}-{game}-character.{extension}").read_bytes(), game
        )
        assert (reading.name, levels(reading)[trait]) == ("Bill", level)
        assert reading.sheet.normalize(campaign.rules) == bill.sheet


def test_the_second_versions_own_build_gear_sessions_and_scene():
    data = (EXPORTS / "v2-own-build-campaign.json").read_bytes()
    campaign, log = read_campaign(data, 1, 2, Seat(user=9, channel=3))
    rex, vera, *thugs = campaign.characters.values()
    assert (campaign.rules.ladder.word(2), campaign.rules.dice.name) == ("Two-Fisted", "d6-d6")
    assert (str(rex.sheet.counters["ammo"]), rex.sheet.features["Gear:torch"].count) == (
        "Ammo 5/6",
        3,
    )
    assert list(vera.conditions) == ["dazzled"] and all(thug.sheet.pawn for thug in thugs)
    assert (len(campaign.stash), len(campaign.waiting), len(campaign.drafts)) == (2, 2, 1)
    assert (campaign.sessions[1].name, campaign.session.number) == ("The docks", 2)
    assert campaign.scenes[3].cast == (1, 2, 3, 4, 5)
    assert "The crate was empty." in [w.text for entry in log for w in entry.find(Words) if w.story]
