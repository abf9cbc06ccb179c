"""The demo's sample characters, as the sheet text that a player would type."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Npc:
    name: str
    sheet: str
    count: int = 1
    hidden: bool = False


@dataclass(frozen=True)
class Cast:
    campaign: str
    characters: Mapping[str, str]
    """Each player character's name and sheet, one for each seat."""
    npcs: tuple[Npc, ...]
    suggestions: tuple[str, ...]
    """Commands that the first player can try at once."""


FUDGE = Cast(
    "The Salt Road",
    {
        "Brenna": "Strength: Good; Agility: Good; Toughness: Good; Sword: Great; Riding: Good; "
        "Climbing: Fair; Weapon: Sword +3; Armor: Leather +1; Fault: Never backs down; Luck: 2",
        "Corwin": "Strength: Mediocre; Agility: Great; Perception: Good; Knife: Good; Dodge: Good; "
        "Stealth: Great; Lockpicking: Good; Weapon: Knife +1; Defense: Dodge; Luck: 2",
        "Isolde": "Reasoning: Great; Willpower: Good; Medicine: Great; Lore: Good; Staff: Fair; "
        "Weapon: Staff +2; Gift: Perfect memory; Fault: Nearsighted; Luck: 2",
        "Tam": "Perception: Great; Agility: Good; Crossbow: Great; Tracking: Good; Dodge: Fair; "
        "Gun: Crossbow +3; Armor: Padded coat +1; Defense: Dodge; Luck: 2",
    },
    (
        Npc("Bandit", "Sword: Fair; Weapon: Sword +2", count=3),
        Npc("Ogre", "Strength: Great; Toughness: Great; Club: Fair; Weapon: Club +2"),
        Npc("Red Maud", "Sword: Great; Weapon: Sword +3; Armor: Mail +2", hidden=True),
    ),
    ("/roll what:Climbing vs Good", "/attack target:Bandit 1", "/attack target:Corwin"),
)

GROFZG = Cast(
    "The Drowned Barrow",
    {
        "Aldith": "sword 5, ride 4, command 4, sneak 2; Luck: 2",
        "Fenn": "knife 4, sneak 5, climb 5, swim 1; Luck: 2",
        "Morwen": "staff 3, herbs 5, old tongues 6, haggle 2; Luck: 2",
        "Osric": "axe 4, swim 5, boats 5, sing 4; Luck: 2",
    },
    (
        Npc("Goblin", "sword 3, sneak 4", count=3),
        Npc("Troll", "sword 5, swim 5"),
        Npc("Barrow King", "sword 6, command 6", hidden=True),
    ),
    ("/roll what:ride vs good", "/attack target:Troll with:sneak", "/luck spend"),
)

IN_NOMINE = Cast(
    "Last Train to Mercy",
    {
        "Adriel": "Choir: Seraph; Corporeal Forces: Fair; Ethereal Forces: Mediocre; "
        "Celestial Forces: Good; Perception: Great; Will: Fair; Vessel: 2; Fighting: Good; "
        "Dodge: Fair; Song: Corporeal Healing (2 Gifts)",
        "Hanniel": "Choir: Cherub; Corporeal Forces: Good; Ethereal Forces: Mediocre; "
        "Celestial Forces: Fair; Vessel: 3; Fighting: Great; Dodge: Good; Driving: Good",
        "Kemuel": "Choir: Malakite; Corporeal Forces: Good; Ethereal Forces: Fair; "
        "Celestial Forces: Mediocre; Vessel: 3; Sword: Great; Dodge: Fair; Weapon: Sword +3",
        "Liora": "Choir: Mercurian; Corporeal Forces: Mediocre; Ethereal Forces: Good; "
        "Celestial Forces: Fair; Vessel: 1; Fast-Talk: Great; Dodge: Good; "
        "Song: Ethereal Attraction (3 Gifts)",
    },
    (
        Npc(
            "Thug",
            "Type: Mundane; Corporeal Forces: Mediocre; Ethereal Forces: Poor; "
            "Celestial Forces: Poor; Fighting: Fair",
            count=2,
        ),
        Npc(
            "Mr. Vane",
            "Band: Balseraph; Corporeal Forces: Mediocre; Ethereal Forces: Fair; "
            "Celestial Forces: Good; Vessel: 2; Lying: Great; Fighting: Fair",
        ),
        Npc(
            "The Conductor",
            "Band: Calabite; Corporeal Forces: Great; Ethereal Forces: Mediocre; "
            "Celestial Forces: Good; Vessel: 4; Fighting: Great",
            hidden=True,
        ),
    ),
    (
        "/resonance target:Mr. Vane",
        "/roll what:Perception vs Good essence:1",
        "/attack target:Thug 1 with:Fighting",
    ),
)

CASTS = {"fudge": FUDGE, "grofzg": GROFZG, "in-nomine": IN_NOMINE}
"""By ruleset. Add new ones at the end: a kept demo database knows their channels by position."""
