"""Gear, money and the stash, and what `sheets` lets a player do with them."""

import json

import pytest

from bot.features.characters import characters
from bot.features.combat import attacks
from bot.features.combat.attacks import AttackOptions
from bot.features.gear import gear
from bot.features.gear.holders import Stash, any_holder, own_holder, tag_of
from bot.features.history.undo import undo
from bot.features.reminders import answers
from bot.features.scenes import scenes
from bot.features.sessions import awards
from bot.formats.item_list import read_items
from bot.rules.actions.action import Response
from bot.rules.refusal import Refusal
from bot.table.table import Seat
from tests.features.gear.test_counters import edit
from tests.support.backups import export_campaign, read_campaign
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, shown, told


@pytest.fixture
def top():
    top = Tabletop()
    top.player(ANA, "Aria", "Sword: Good; Gold: 35; Gear: Torch x3; Weapon: Sword +2")
    top.player(BEN, "Borin", "Axe: Good; Arrows: 18/20; Armor: Leather +1")
    return top


def add(top, user, text, target=None):
    found = read_items(text, top.campaign.game, top.campaign.rules)
    return top.do(user, gear.add, found.items, target, found.remarks)


def give(top, user, item, to, count=None, giver=None):
    def move(table):
        owner = own_holder(table, giver)
        return gear.give(table, owner, owner.portion(item, count), any_holder(table, to))

    return top.do(user, move)


def stow(top, user, item, *, stowed):
    def move(table):
        owner = own_holder(table, None)
        return gear.stow(table, owner, owner.find(item), stowed=stowed)

    return top.do(user, move)


def split(top, item):
    return top.do(ANA, lambda table: gear.split(table, Stash(table).find(item)))


def held(top, name):
    holder = any_holder(top.table(), name)
    return [holder.format_name(item) for item in holder.items]


def test_more_of_an_item_adds_to_it(top):
    assert "Torch ×6" in told(add(top, ANA, "2 torches, torch, 5 gold, Gold: 10, Weapon: Sword +2"))
    assert held(top, "Aria") == ["Torch ×6", "Sword +2 ×2", "Gold 50"]


def test_a_list_says_what_it_assumed(top):
    assert "plain gear" in told(add(top, ANA, "Flame Sword +4"))
    add(top, GM, "Weapons: Mace +2, Dirk +1, Rope, Counter: Gems 4", "stash")
    kinds = [item.kind for item in top.campaign.stash.values()]
    assert kinds == ["Weapon", "Weapon", "Gear", "Counter"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Gift: Lucky", "no item"),
        (" , ", "1 to 50 items"),
        ("Arrows 5/20", "one number"),
        ("Gold -5", "amount of Gold"),
        ("2d6x10 Gold", "in place of the dice"),
        ("999,999,999 Gold", "Aria has Gold 35"),
    ],
)
def test_a_bad_list_is_refused(top, text, why):
    with pytest.raises(Refusal, match=why):
        add(top, ANA, text)


def test_items_and_money_change_hands(top):
    assert "that is one" in told(give(top, ANA, "torches", "Borin"))
    give(top, ANA, "30 gold", "Borin")
    give(top, ANA, "Torch", "stash", 2)
    assert held(top, "Aria") == ["Sword +2", "Gold 5"]
    assert held(top, "Borin") == ["Leather +1", "Torch", "Gold 30"]
    assert held(top, "stash") == ["Torch ×2"]


@pytest.mark.parametrize(
    ("user", "arguments", "why"),
    [
        (ANA, ("Torch", "Borin", 4), "only Torch ×3"),
        (ANA, ("Torch", "Borin", -1), "`count`"),
        (ANA, ("2 torches", "Borin", 3), "different numbers"),
        (ANA, ("Torch", "Aria"), "has that already"),
        (BEN, ("Torch", "Borin", 1, "Aria"), "not your character"),
        (BEN, ("Arrows", "Aria"), "has a maximum"),
        (99, ("Torch", "Aria", 1, "stash"), "no character"),
    ],
)
def test_a_bad_gift_is_refused(top, user, arguments, why):
    with pytest.raises(Refusal, match=why):
        give(top, user, *arguments)


def test_a_full_quiver_takes_no_more_and_none_are_lost(top):
    add(top, GM, "5 arrows", "stash")
    with pytest.raises(Refusal, match="room for 2 more"):
        give(top, BEN, "Arrows", "Borin", 3, "stash")
    assert "Arrows 20/20" in told(give(top, BEN, "Arrows", "Borin", 2, "stash"))
    assert held(top, "stash") == ["Arrows 3"]


def test_a_better_sword_lies_beside_the_old_one_and_uses_its_skill(top):
    add(top, GM, "Weapon: Sword +4", "stash")
    assert "so this one is Sword II" in told(give(top, ANA, "Sword", "Aria", giver="stash"))
    assert held(top, "Aria")[1:3] == ["Sword +2", "Sword II +4 (Sword)"]
    blow = attacks.declare_attack(top.table(ANA), "Borin", AttackOptions(trait="Sword"))
    assert blow.weapon == "Weapon:sword ii"


def test_a_split_leaves_the_remainder(top):
    add(top, GM, "121 Gold, Ruby", "stash")
    split(top, "gold")
    assert (held(top, "Aria")[-1], held(top, "Borin")[-1]) == ("Gold 95", "Gold 60")
    assert held(top, "stash") == ["Gold 1", "Ruby"]
    with pytest.raises(Refusal, match="too little"):
        split(top, "Ruby")


def test_an_undo_shows_what_it_leaves_in_the_stash(top):
    loot = add(top, GM, "121 Gold, Ruby", "stash")
    undone = told(top.do(GM, undo, top.history(split(top, "gold"))))
    assert "The stash · Gold 121" in undone and "Ruby" not in undone
    assert "The stash · no Ruby left" in told(top.do(GM, undo, top.history(loot)))


def test_a_split_in_a_scene_says_that_the_others_are_left_out(top):
    add(top, GM, "10 Gold", "stash")
    top.do(GM, scenes.set_scene, "Aria")
    assert "Only those in this scene" in told(split(top, "Gold"))
    assert held(top, "Aria")[-1] == "Gold 45"


def test_given_armor_counts_only_once_it_is_ready(top):
    def protection():
        return sum(m.value for m in top.sheet("Borin").protection("corporeal", top.campaign.rules))

    add(top, ANA, "Armor: Hide +2")
    assert "Hide +2 (stowed)" in told(give(top, ANA, "Hide", "Borin"))
    assert protection() == 1
    assert "Leather +1 and Hide +2 make +3" in told(stow(top, BEN, "Hide", stowed=False))
    assert protection() == 3
    assert "adds up" not in told(stow(top, BEN, "Leather", stowed=True))
    assert "make +3" in told(edit(top, BEN, "Borin", "Armor: Cap +1"))


@pytest.mark.parametrize("stowed", [True, False])
def test_an_attack_says_when_its_weapon_went_while_it_waited(top, stowed):
    top.do(ANA, attacks.attack, "Borin", AttackOptions(trait="Sword"))
    if stowed:
        stow(top, ANA, "Sword", stowed=True)
    else:
        give(top, ANA, "Sword", "stash")
    [number] = top.campaign.waiting
    hit = told(top.do(BEN, answers.answer, number, Response(), dice=fudge(3, 0)))
    assert "Aria no longer has the attack's weapon in hand" in hit and "ODF 0" in hit


def test_a_stowed_weapon_does_not_count(top):
    stow(top, ANA, "Sword", stowed=True)
    blow = top.do(ANA, attacks.attack, "Borin", AttackOptions(trait="Sword"))
    assert not blow.entry.action.weapon
    assert "Sword is stowed" in told(blow)
    with pytest.raises(Refusal, match="/gear ready"):
        top.do(ANA, attacks.attack, "Borin", AttackOptions(weapon="Sword"))
    with pytest.raises(Refusal, match="neither"):
        stow(top, ANA, "Torch", stowed=True)


def test_trading_with_an_npc_tells_nothing_of_its_sheet(top):
    top.npc("Smith", "Gold: 777; Gear: Nail x888; Torches: 5/5")
    trades = [
        give(top, ANA, "Gold", "Smith", 5),
        give(top, ANA, "Torch", "Smith", 1),
        give(top, GM, "Nail", "Aria", 8, "Smith"),
    ]
    lines = [str(x) for each in trades for x in shown(each).lines if x.readable(ANA)]
    assert not [line for line in lines if "Smith" in line]
    assert held(top, "Smith") == ["Nail ×880", "Torch", "Gold 782"]
    assert add(top, GM, "Hammer", "Smith").entry.secret


def test_locked_sheets_allow_all_but_adding(top):
    top.set("sheets", "locked")
    give(top, ANA, "Torch", "Borin")
    stow(top, ANA, "Sword", stowed=True)
    top.do(BEN, lambda t: gear.remove(t, (own := own_holder(t, None)), own.portion("Torch", None)))
    for target in (None, "stash"):
        with pytest.raises(Refusal, match="only a GM adds"):
            add(top, ANA, "Crown", target)


def test_earned_levels_rise_only_by_advancing(top):
    top.set("sheets", "earned")
    edit(top, ANA, "Aria", "Gift: Lucky; Gold: 50; Notes: Tall; Sword: Good")
    add(top, ANA, "Rope")
    for text in ("Sword: Great", "Bow: Fair", "-Sword", "Sword: Good (easy)"):
        with pytest.raises(Refusal, match="earned"):
            edit(top, ANA, "Aria", text)
    top.do(GM, awards.award, "Aria", 20)
    top.do(ANA, lambda t: characters.advance(t, t.find("Aria"), "Sword"))
    edit(top, GM, "Aria", "Bow: Fair")
    assert [t.level for t in top.sheet("Aria").traits.values()] == [2, 0]


def test_under_earned_only_a_first_character_is_the_players_to_make(top):
    top.set("sheets", "earned")
    top.player(4, "Cade", "Sword: Good")
    top.do(4, lambda t: characters.delete(t, t.find("Cade")))
    for user in (ANA, 4):
        with pytest.raises(Refusal, match="after your first"):
            top.player(user, "Hero", "Sword: Superb")


def test_the_stash_survives_an_export_and_is_checked(top):
    add(top, GM, "120 Gold, Potion x2, Weapon: Flame Sword +4", "stash")
    file, seat = export_campaign(top.campaign, []).data, Seat(user=GM, channel=1)
    back, _ = read_campaign(file, 1, 1, seat)
    assert (back.stash, back.characters) == (top.campaign.stash, top.campaign.characters)
    for damage in ({"count": -2}, {"kind": "Gift"}, {"name": "Other"}):
        document = json.loads(file)
        document["stash"]["Gear:potion"] |= damage
        with pytest.raises(Refusal, match="its stash"):
            read_campaign(json.dumps(document).encode(), 1, 1, seat)


def test_a_full_quiver_takes_what_fits_and_leaves_the_rest_in_the_stash(top):
    add(top, GM, "11 arrows", "stash")
    assert "Borin's Arrows stops at its maximum" in told(split(top, "Arrows"))
    assert (held(top, "Aria")[-1], held(top, "stash")) == ("Arrows 5", ["Arrows 4"])
    assert "This counts Arrows 4 from before" in told(add(top, GM, "6 arrows", "stash"))
    tag = tag_of(Stash(top.table()).find("Arrows"))
    with pytest.raises(Refusal, match="Arrows 20/20, with no room"):
        top.do(BEN, gear.take, tag, everything=True)
    edit(top, BEN, "Borin", "Arrows: 17")
    assert "Arrows 20/20" in told(top.do(BEN, gear.take, tag, everything=True))
    assert held(top, "stash") == ["Arrows 7"]
    edit(top, ANA, "Aria", "Arrows: 5/5")
    with pytest.raises(Refusal, match="Nobody has room"):
        split(top, "Arrows")
