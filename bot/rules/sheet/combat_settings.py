"""The options of combat that every game has. Section numbers are those of Fudge, 1995."""

from bot.rules.sheet.house_rules import COMBAT, Setting, choice, names_in, toggle
from bot.rules.text.messages import N_
from bot.rules.text.names import fold

DODGES = (
    *("Dodge", "Dodging", "Evade", "Evasion", "Acrobatics", "Tumbling"),
    *("Agility", "Dexterity", "Reflexes", "Quickness", "Nimbleness", "Speed"),
)
"""Whoever defends with one of these gets out of the way, and strikes no blow."""
GUARDS = ("Parry", "Block", "Shield")
UNARMED = (
    *("Brawling", "Brawl", "Unarmed", "Unarmed Combat", "Hand-to-Hand", "Martial Arts"),
    *("Boxing", "Wrestling", "Fist", "Fists", "Fisticuffs", "Punch", "Kick"),
)
MELEE = (
    *("Fighting", "Fight", "Melee", "Combat", "Close Combat", "Melee Combat", "Melee Weapons"),
    *("Fencing", "Swordplay", "Swordsmanship", "Sword", "Longsword", "Broadsword", "Shortsword"),
    *("Rapier", "Saber", "Sabre", "Katana", "Knife", "Dagger", "Axe", "Ax", "Mace", "Hammer"),
    *("Club", "Flail", "Spear", "Polearm", "Halberd", "Lance", "Staff", "Quarterstaff", "Whip"),
    *("Claws", "Bite", "Small Weapon", "Large Weapon"),
)
MISSILES = (
    *("Archery", "Bow", "Longbow", "Crossbow", "Sling", "Throwing", "Shooting", "Marksmanship"),
    *("Firearms", "Guns", "Pistol", "Rifle", "Ranged", "Ranged Weapon"),
)
"""Skills to attack with, which parry nothing and so are not on the usual `fighting` list."""
NATURAL = (
    *("Tentacle", "Fang", "Teeth", "Jaws", "Beak", "Talon", "Claw", "Pincer", "Horn", "Tusk"),
    *("Hooves", "Sting", "Stinger", "Gore", "Slam", "Trample", "Constrict"),
)
"""What a beast attacks with. Whether one of these also parries is for its GM to say."""

_USUAL = ("Dodge", "Dodging", "Evade", "Evasion", *GUARDS, *UNARMED, *MELEE)

FIGHTING = Setting(
    "fighting",
    N_("The traits that a character may defend with, when no defense is named."),
    ("usual", "usual, Acrobatics, Kung Fu"),
    lambda text: frozenset(map(fold, () if fold(text) == "none" else names_in(text, _USUAL))),
    COMBAT,
)
NPC_DICE = choice(
    "npc-dice",
    N_(
        "With off, NPCs roll no dice, and their result is their level. "
        "With leaders, only pawns go without dice."
    ),
    *("on", "leaders", "off"),
    group=COMBAT,
)
OUTNUMBERED = toggle(
    "outnumbered",
    N_("A lone fighter is −1 for each foe past the first."),
    default=True,
    group=COMBAT,
)
DODGE_SHOTS = choice(
    "dodge-shots", N_("The penalty on a defense against a shot."), "0", "-2", "-3", group=COMBAT
)
STANCES = toggle(
    "stances",
    N_("Every melee is an exchange, in which each side secretly trades defense for offense."),
    default=False,
    group=COMBAT,
)
DAMAGE_ROLL = choice(
    "damage-roll",
    N_("The dice that a hit rolls for its damage."),
    *("none", "1dF", "min-mid-max"),
    group=COMBAT,
)
CHANCE_AND_STYLE = choice(
    "chance-and-style",
    N_(
        "Who may switch the dice on or off for one attack or contest, or choose strike or exchange."
    ),
    *("anyone", "gm"),
    group=COMBAT,
)

COMBAT_OPTIONS = (
    *(FIGHTING, NPC_DICE, OUTNUMBERED, DODGE_SHOTS),
    *(STANCES, DAMAGE_ROLL, CHANCE_AND_STYLE),
)
