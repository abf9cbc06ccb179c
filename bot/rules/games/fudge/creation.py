"""How a campaign's Fudge characters are made, and the caps on their best skills (1.62)."""

import re

from bot.rules.refusal import Refusal
from bot.rules.sheet.house_rules import CHARACTERS, Setting, choice
from bot.rules.sheet.ladder import Ladder
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import N_, join_and, ngettext, shorten
from bot.rules.text.names import fold

Caps = dict[int, int]
"""How many skills may stand at each level that is capped."""

CREATION = choice(
    "creation",
    N_("Characters are bought with points, chosen freely, or given five points of skill groups."),
    *("points", "free", "five-point"),
    group=CHARACTERS,
)


def caps_setting(standard: Ladder) -> Setting[Caps]:
    def read(text: str) -> Caps:
        caps: Caps = {}
        for part in [] if fold(text) in ("none", "off") else fold(text).split(","):
            found = re.fullmatch(r"([0-9]{1,3}) ([^\W\d].*?)s?", part.strip())
            level = standard.read(found[2]) if found else None
            if not found or level is None:
                raise Refusal(
                    "“{part}” is not a number and then a level.", part=shorten(part.strip())
                )
            if level in caps:
                raise Refusal("That caps one level twice.")
            caps[level] = int(found[1])
        return caps

    explanation = N_("How many skills a character may start with at the top levels.")
    examples = ("none", "0 Superb, 2 Great", "1 Superb, 3 Great")
    return Setting("caps", explanation, examples, read, CHARACTERS, names_levels=True)


def read_skill_levels(sheet: Sheet, rules: Ruleset) -> dict[str, int]:
    attributes = set(map(fold, sheet.attributes(rules)))
    return {
        trait.name: trait.level
        for key, trait in sheet.traits.items()
        if trait.level is not None and not trait.attribute and key not in attributes
    }


def over_caps(sheet: Sheet, caps: Caps, rules: Ruleset) -> list[str]:
    """A skill counts against the highest cap that it reaches, so none slips by above them."""
    if not caps:
        return []
    counts: dict[int, list[str]] = {level: [] for level in sorted(caps, reverse=True)}
    for name, level in read_skill_levels(sheet, rules).items():
        if (cap := next((cap for cap in counts if cap <= level), None)) is not None:
            counts[cap].append(name)
    return [
        ngettext(
            "Over the cap of {cap} {level}, with {count} skill: {skills}.",
            "Over the cap of {cap} {level}, with {count} skills: {skills}.",
            len(names),
            cap=caps[cap],
            level=rules.ladder.name(cap),
            skills=join_and(names),
        )
        for cap, names in counts.items()
        if len(names) > caps[cap]
    ]
