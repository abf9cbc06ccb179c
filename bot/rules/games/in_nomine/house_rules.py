"""The options that the text leaves to the GM."""

from bot.rules.sheet.house_rules import CHARACTERS, COMBAT, choice, number, or_none
from bot.rules.text.messages import N_

SYMPHONY = N_("The Symphony")

ESSENCE_RATE = number(
    "essence-rate", N_("Essence for each +1 on a roll."), 1, 2, least=1, most=2, group=SYMPHONY
)
FORCES_BONUS = choice(
    "forces-bonus",
    N_("A flat +2, or half the Forces, where the text offers both."),
    "flat",
    "half",
    group=SYMPHONY,
)
SONG_COST = number(
    "song-cost",
    N_("Essence to sing a Song that names no cost of its own."),
    0,
    1,
    most=20,
    group=SYMPHONY,
)
DISSONANCE = choice(
    "dissonance",
    N_("The target is notes − 3 by the rule's steps, or notes − 2 by its examples."),
    "steps",
    "examples",
    group=SYMPHONY,
)
BODY = choice(
    "wounds",
    N_("Bodies have wound boxes, or a Damage Capacity."),
    "boxes",
    "capacity",
    group=COMBAT,
)
SKILL_LEVELS = or_none(
    number(
        "points",
        N_("The free skill levels that everyone starts with."),
        30,
        40,
        most=9999,
        group=CHARACTERS,
    )
)
HUMAN_EDGE = number(
    "human-skill-bonus", N_("Extra skill levels for humans."), 0, 10, 20, most=999, group=CHARACTERS
)
CELESTIAL_START = choice(
    "celestial-start",
    N_("A newcomer has 10 fewer skill levels and 2 more Gifts."),
    "usual",
    "newcomer",
    group=CHARACTERS,
)
EXTRA_GIFTS = number(
    "extra-gifts",
    N_("More free Gifts for everyone, for a high-powered game."),
    0,
    3,
    5,
    most=99,
    group=CHARACTERS,
)
