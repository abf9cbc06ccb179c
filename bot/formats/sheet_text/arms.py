"""Telling weapons from armor, where one heading holds both."""

import re
from dataclasses import replace

from bot.rules.sheet.labels import ARMOR, GEAR, SHIELD, WEAPON, Carried

ARMS = replace(WEAPON, heading="Weapons and armor")  # data
"""Stands for such a heading while it is read, and is on no sheet."""
KINDS = (WEAPON, ARMOR, SHIELD, GEAR)

_FACTOR = re.compile(r"[ (]([od])df[ :=]{0,3}\+?[0-9]{1,2}\)?\.?$", re.IGNORECASE)
_FACTOR_LAST = re.compile(r"\((\+?[0-9]{1,2}) ([od]df)\)", re.IGNORECASE)
_DASH = re.compile(r"(?: [-–—]|,) (?=[od]df\b|damage\b|\+[0-9])(?![^(]{0,200}\))", re.IGNORECASE)
_SHIELD = re.compile(r"\b(?:shield|buckler|targe)\b", re.IGNORECASE)
_ARMOR = re.compile(
    r"(?:armou?r|mail|plate|helm(?:et)?|leathers?|hide|vest|jacket|coat|kevlar|cuirass|hauberk"
    r"|gambeson|greaves|bracers)(?: shirt| suit)?(?= ?[-+(0-9]|$)",
    re.IGNORECASE,
)


def with_plain_factor(text: str) -> str:
    """`Axe (+2 ODF)` and `Axe - ODF +2`, as the labels read them."""
    return _DASH.sub(" ", _FACTOR_LAST.sub(r"(\2 \1)", text))


def kind_stated(text: str) -> Carried | None:
    """What ends in a damage factor is a weapon or armor."""
    found = _FACTOR.search(text)
    return None if found is None else WEAPON if found[1] in "oO" else ARMOR


def ends_in_bonus(text: str) -> bool:
    return re.search(r"\w \(?\+[0-9]{1,2}\)?\.?$", text[-20:]) is not None


def kind_guessed(text: str) -> Carried:
    if _SHIELD.search(text):
        return SHIELD
    if _ARMOR.search(text):
        return ARMOR
    return WEAPON if re.search(r"\+[0-9]", text) else GEAR
