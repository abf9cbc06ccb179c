"""The line that says what someone is: `Cherub of Stone`, `Outcast Seraph`, `Soldier of God`."""

import re
from typing import Any

from bot.rules.games.in_nomine import labels
from bot.rules.games.in_nomine.beings import BEINGS
from bot.rules.games.in_nomine.choirs import SPELLINGS, Order, find_order
from bot.rules.games.in_nomine.forces import REALMS
from bot.rules.sheet.dialect import Understood
from bot.rules.sheet.labels import NOTES, Label
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold

_RANKS = "vassal|friend|master|knight|captain|baron(?:ess)?|duke|duchess|count(?:ess)?|marquis"
_KIND = rf"(?:choir|band|angel|demon|servitor|archangel|prince(?:ss)?|{_RANKS})"
_EPITHET = rf"bright|fallen|redeemed|(?!(?:{'|'.join(SPELLINGS)})\b)\w{{3,}}(?:ian|ine|ene|ite)"
"""A word before a Choir or Band, often made from a Superior's name: `Davidian Seraph`."""
_TITLE = re.compile(
    rf"(?:(?:an?|the) )?(?:(?P<standing>outcast|renegade) |word-bound |(?P<epithet>{_EPITHET}) )?"
    rf"(?P<word>\w+)(?: {_KIND}){{0,2}}(?: (?:of|serving) (?P<superior>[^():]{{1,60}}?))?"
    r"(?:(?: \(| )in service to (?P<lender>[^():]+)\)?)?",
    re.IGNORECASE,
)
_ATTUNEMENT = re.compile(r"(\w+)\b[^:]{0,60}?\battunement\b.*", re.IGNORECASE)


class Titles:
    """The first Choir or Band that a text names is the character's. Others are attunements."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._order: Order | None = None
        self._labelled = False

    def read(self, sheet: Any, entry: str) -> Understood | None:
        if (named := _ATTUNEMENT.fullmatch(entry)) and find_order(named[1]):
            return Understood(labels.ATTUNEMENT.put(sheet, entry, self._rules))
        found = _match_title(entry)
        if not found or self._rules.ladder.read(entry.rpartition(" ")[2]) is not None:
            return None
        rules, word, superior = self._rules, found["word"], found["superior"]
        if order := find_order(word):
            serves_another = superior and sheet.superior and fold(superior) != fold(sheet.superior)
            if self._order and (order is not self._order or serves_another):
                return self._read_attunement(sheet, entry)
            self._order = order
            sheet = (labels.CHOIR if order.angelic else labels.BAND).put(sheet, order.name, rules)
            if found["standing"]:
                sheet = labels.TYPE.put(sheet, found["standing"], rules)
            if found["epithet"]:
                sheet = NOTES.put(sheet, entry, rules)
            if rank := re.search(rf"(?i) ((?:{_RANKS})\b[^(]*)", entry):
                sheet = labels.DISTINCTION.put(sheet, rank[1], rules)
        elif found["epithet"]:
            return None
        elif word.capitalize() in BEINGS and fold(word) not in REALMS:
            sheet = labels.TYPE.put(sheet, found["standing"] or word, rules)
            # An `Angel of Rain` is named for a Word, and not for whom it serves.
            if superior and sheet.kind.family == "celestial":
                sheet, superior = labels.WORD.put(sheet, superior, rules), None
        elif not (fold(word) == "servitor" and superior and not sheet.superior):
            return None
        lender = found["lender"] and f"in service to {found['lender']}"  # data
        if served := " ".join(filter(None, [superior, lender])):
            sheet = labels.SUPERIOR.put(sheet, served, rules)
        return Understood(sheet)

    def read_name(self, sheet: Any, name: str) -> Understood | None:
        """Read `Oriel the Cherub` and `Cherub Oriel`. Many a human is called `Angel Ruiz`."""
        if sheet.being or sheet.choir or sheet.band:
            return None
        first = name.partition(" ")[0]
        __, *epithets = re.split(r"(?i)(?:^| )the (?=\w)", name, maxsplit=1)
        for words in [*epithets, *([name, first] if find_order(first) else [])]:
            if found := self.read(sheet, words):
                remark = _(
                    "“{words}” in the name is read as what the character is.", words=shorten(words)
                )
                return Understood(found.sheet, found.remark or remark)
        return None

    def read_labelled(self, sheet: Any, entry: str, label: Label) -> Understood | None:
        """`Choir: Seraph` outranks a bare line, but not an earlier label."""
        order = find_order(entry.partition(" ")[0])
        if order is None:
            return None
        attuned = "attunement" in fold(entry) or (self._labelled and order is not self._order)
        if self._order and attuned:
            return self._read_attunement(sheet, entry)
        self._order, self._labelled = order, True
        plain = re.sub(rf"(?i)^(\w+)(?: {_KIND})+\b", r"\1", entry)
        return None if plain == entry else Understood(label.put(sheet, plain, self._rules))

    def _read_attunement(self, sheet: Any, entry: str) -> Understood:
        assert self._order
        return Understood(
            labels.ATTUNEMENT.put(sheet, entry, self._rules),
            _(
                "“{entry}” is read as an attunement, since {order} came first.",
                entry=shorten(entry),
                order=self._order.name,
            ),
        )


def _match_title(entry: str) -> re.Match[str] | None:
    """`Choir of Ofanim` names its order second, and `Angel of Rain` names none."""
    entry = re.sub(r"(?i)^(angel|demon) \((.+)\)$", r"\1 \2", entry)
    entry = re.sub(r"(?i)^serving ", "Servitor of ", entry)
    prefixed = re.fullmatch(rf"(?i){_KIND} (?:of (?:the )?|- )?(.+)", entry)
    if prefixed and find_order(prefixed[1].partition(" ")[0]):
        entry = prefixed[1]
    return _TITLE.fullmatch(entry)
