"""A sheet being filled in, with a list of all that could not be put on it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.formats.reading import Reading, Unread
from bot.formats.sheet_text import arms, meanings, prose
from bot.formats.sheet_text.items import counted_item, restocked
from bot.formats.sheet_text.punctuation import is_quoted, unquoted, without_stop
from bot.formats.sheet_text.traits import Rated
from bot.formats.sheet_text.vocabulary import TRAITS, Part, vocabulary
from bot.rules.refusal import Refusal
from bot.rules.sheet.belongings import Pile, is_money, stack_item
from bot.rules.sheet.counter_label import COUNTER
from bot.rules.sheet.dialect import Dialect
from bot.rules.sheet.guesses import Guess, Meaning
from bot.rules.sheet.labels import (
    ARMOR,
    GEAR,
    MAX_DETAIL,
    WEAPON,
    Count,
    Detail,
    Label,
    Listed,
    Prose,
)
from bot.rules.sheet.money import read_money, split_at_money
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.sheet.traits import Feature, Trait
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import check_name, fold

MAX_UNREAD = 500
MAX_GUESSES = 100
_MAX_MEANINGS = 25

_LISTS = ("Gift", "Fault", "Gear")
_NUMBER_AND_ASIDE = re.compile(r"([+−-]?[0-9]{1,4}) \([^()]+\)")


class Draft:
    def __init__(self, sheet: Sheet, rules: Ruleset, dialect: Dialect | None = None) -> None:
        self.sheet, self._rules, self._dialect = sheet, rules, dialect
        self.words = vocabulary(type(sheet), rules)
        self.name: str | None = None
        self._notes = self.words.notes
        self.stated: set[str] = set()
        self._levels: dict[str, int | None] = {}
        self._guesses: list[Guess] = []
        self.unread: list[Unread] = []
        self._remarks: dict[str, bool] = {}
        self._gear: Pile = {}
        self._sums: set[str] = set()
        self._had = [item.key for item in GEAR.items(sheet)]
        self._said: list[str] = []
        self._heading = ""

    def reading(self) -> Reading:
        stated, unread, remarks = frozenset(self.stated), tuple(self.unread), tuple(self._remarks)
        private = frozenset(text for text, is_private in self._remarks.items() if is_private)
        guesses = tuple(self._guesses)
        return Reading(self.sheet, self.name, stated, unread, remarks, guesses, private=private)

    @contextmanager
    def trying(self, entry: str, scope: object = None) -> Iterator[None]:
        """A refusal inside marks this entry as unread, and reading goes on."""
        try:
            yield
        except Refusal as refusal:
            self.unread.append(Unread(entry, str(refusal)))
            if len(self.unread) > MAX_UNREAD:
                raise Refusal(
                    "Over {limit} entries cannot be read, so this is no sheet. "
                    "The first is {unread}",
                    limit=MAX_UNREAD,
                    unread=self.unread[0],
                ) from None
            self.end_line()
            with suppress(Refusal):
                self.note(entry)
                if len(self._guesses) < MAX_GUESSES:
                    self.guess(entry, "", meanings.as_note(entry), self._could_be(entry, scope))

    def _could_be(self, text: str, scope: object) -> list[Meaning]:
        label, rest = self.words.labelled(text) or (scope, text)
        dialect = self._dialect
        if dialect and (own := dialect.meanings(rest, label if isinstance(label, Label) else None)):
            return own
        lists = [each for each in map(self.words.heading, _LISTS) if isinstance(each, Listed)]
        items = [meaning for each in lists for meaning in meanings.as_item(text, each)]
        traits = meanings.as_any_trait(text, self.words.grammar, attribute=scope is Part.ATTRIBUTES)
        return [*traits, *items] if ":" in text or scope in TRAITS else [*items, *traits]

    def guess(self, text: str, remark: str, taken: Meaning, others: Iterable[Meaning]) -> None:
        """Name a doubt, and keep the other ways to read the entry for the preview to offer."""
        self.remark(remark)
        ways = list(dict.fromkeys([taken, *others, meanings.as_note(text)]))[: _MAX_MEANINGS - 1]
        if len(self._guesses) < MAX_GUESSES:
            self._guesses.append(Guess(text, remark, (*ways, meanings.LEFT_OUT)))

    def remark(self, text: str, *, private: bool = False) -> None:
        if text and len(self._remarks) < MAX_UNREAD:
            self._remarks[text] = private

    def note(self, text: str) -> None:
        self.sheet = self._notes.put(self.sheet, text, self._rules)

    def say(self, text: str, joint: str) -> None:
        """Add to the prose of the present line, which becomes one paragraph of the notes."""
        self._said += [
            {"": " ", ",": ", ", ";": "; "}.get(joint, f" {joint} ") if self._said else "",
            text,
        ]

    def end_line(self) -> None:
        text, self._said = "".join(self._said), []
        if text:
            heading, self._heading = self._heading, ""
            with self.trying(text):
                self.note(heading)
                self.note(text)

    def head(self, text: str) -> None:
        """An unknown heading. It joins the notes if prose follows, and is otherwise named."""
        self._pass_heading()
        self._heading = text

    def _pass_heading(self) -> None:
        self.end_line()
        if self._heading:
            self.remark(_("“{heading}” is taken as a heading.", heading=shorten(self._heading)))
        self._heading = ""

    def finish(self) -> None:
        if self._heading:
            with self.trying(self._heading):
                raise Refusal("Nothing follows it.")

    def put(self, label: Label, text: str) -> None:
        if not isinstance(label, Prose):
            text = check_name(text, _("The entry for {label}", label=label.name), MAX_DETAIL)
        sheet = label.put(self.sheet, text, self._rules)
        # Exports and forms hold a detail as it is spelled, so that must mean the same.
        if isinstance(label, Detail) and any(
            label.put(sheet, t, self._rules) != sheet
            for t in label.write_entries(sheet, self._rules)
        ):
            raise Refusal("Give {label} a plainer name, with fewer brackets.", label=label.name)
        self.sheet = self._summed(sheet, text) if label is GEAR else sheet
        self.stated |= {label.field} if label.state else set()

    def _summed(self, sheet: Sheet, text: str) -> Sheet:
        """An item that one text lists twice adds up, while one already on the sheet is set."""
        item = GEAR.read(text)
        if stack := self._restocked(item):
            self.remark(
                _(
                    "“{text}” is taken to mean the sheet's {stack}.",
                    text=shorten(text),
                    stack=shorten(stack.name),
                )
            )
            return self.sheet.with_feature(stack)
        if earlier := self._gear.get(item.key):
            item = stack_item({earlier.key: earlier}, item)
            self.remark(
                _(
                    "{item} is listed more than once, so those are added up.",
                    item=shorten(item.name),
                )
            )
        self._gear[item.key] = item
        return sheet.with_feature(item)

    def _restocked(self, item: Feature) -> Feature | None:
        """Only what was there before this text, so that an export reads back as it was written."""
        if not self._had:
            return None
        now = self.sheet.features
        return restocked({key: now[key] for key in self._had if key in now}, item)

    def put_money(self, text: str) -> bool:
        """Put an entry on its counter, if it is a sum of money. One with a sign moves that."""
        sign = text[:1] if text.startswith(("+", "-", "−")) else ""
        coins = read_money(text.removeprefix(sign), self._rules)
        if coins is None:
            return False
        # Money that the sheet already lists as gear must not be counted in two places.
        name = text.strip("+-−0123456789,. ")
        if any(self._restocked(Feature(GEAR.name, each)) for each in (name, coins.name)):
            return False
        if coins.name in self._sums and not sign:
            sign = "+"
            self.remark(
                _("{coins} is listed more than once, so those are added up.", coins=coins.name)
            )
        self._sums.add(coins.name)
        self.put(COUNTER, f"{coins.name} {sign}{coins.count}")
        return True

    def carries(self, text: str, *, times_only: bool) -> bool:
        """Read an entry with no label as gear or money, if its count shows it to be that."""
        item = counted_item(without_stop(text), self._rules, times_only=times_only)
        if item and is_money(item):
            self.put(COUNTER, f"{item.name} {item.count}")
        elif item:
            self.put(GEAR, without_stop(text))
            self.remark(_("“{text}” is read as gear.", text=shorten(text)))
        return item is not None

    def speaks(self, text: str, label: Label | None) -> bool:
        """Read an entry in the game's own dialect, if it is in that."""
        if not self._dialect or is_quoted(text):
            return False
        if understood := self._dialect.read(self.sheet, text, label):
            self.sheet = understood.sheet
            self.remark(understood.remark)
            for guess in understood.guesses:
                self.guess(guess.text, guess.remark, guess.meaning, guess.meanings)
        return understood is not None

    def is_told(self, text: str, *, named: bool = False) -> bool:
        """Read what a part of a title says that a character is. If `named`, it has their name."""
        if not self._dialect:
            return False
        understood, read = None, self._dialect.read_name if named else self._dialect.read_title
        with suppress(Refusal):
            understood = read(self.sheet, text)
        if understood:
            self.sheet = understood.sheet
            self.remark(understood.remark)
        return understood is not None

    def item(self, label: Label, text: str) -> None:
        """Put on an entry as people write it."""
        self._pass_heading()
        if label in (GEAR, WEAPON, ARMOR, arms.ARMS) and not is_quoted(text):
            text = arms.with_plain_factor(text)
        if is_quoted(text):
            self.put(label, unquoted(text))
        elif label is GEAR and len(parts := split_at_money(text, self._rules)) > 1:
            for part in parts:
                self.item(label, part)
        elif label in (GEAR, COUNTER, arms.ARMS) and self._is_money(text, label):
            return
        elif prose.says_nothing(text) and isinstance(label, Listed | Detail) and not label.state:
            if isinstance(label, Detail):
                self.clear(label)
        elif label in (GEAR, WEAPON, arms.ARMS) and (kind := arms.kind_stated(text)):
            self.put(kind, without_stop(text))
        elif label is arms.ARMS:
            self._sort(without_stop(text))
        elif isinstance(label, Count) and (found := _NUMBER_AND_ASIDE.fullmatch(text)):
            self.put(label, found[1])
            self.note(f"{label.name}: {text}")
        elif not self.speaks(text, label):
            self.put(label, without_stop(text))

    def _is_money(self, text: str, label: Label) -> bool:
        """`Counter: Gold pieces 9` keeps its own name, but `Counter: 9 gold pieces` is Gold."""
        return (label is not COUNTER or text[:1].isdigit()) and self.put_money(text)

    def _sort(self, text: str) -> None:
        """Put on an item whose heading names several kinds."""
        kind = arms.kind_guessed(text)
        self.put(kind, text)
        others = [meaning for each in arms.KINDS for meaning in meanings.as_item(text, each)]
        for taken in meanings.as_item(text, kind):
            self.guess(
                text,
                _("“{text}” is listed under {kind}.", text=shorten(text), kind=kind.name),
                taken,
                others,
            )

    def call(self, name: str) -> None:
        if self.name and fold(self.name) != fold(name):
            raise Refusal(
                "This sheet is {name}'s. Give one character at a time.", name=shorten(self.name)
            )
        self.name = check_name(name)

    def rate(self, rated: Rated, attribute: bool | None) -> None:
        """Set a trait. It keeps its kind and its learning tag unless new ones are given."""
        self._pass_heading()
        if self._dialect and not rated.literal:
            rated = replace(rated, name=self._dialect.in_full(rated.name))
        key, ladder = fold(rated.name), self._rules.ladder
        old = self.sheet.traits.get(key) or Trait(rated.name, rated.level)
        trait = replace(
            old,
            name=old.name if rated.name.islower() else rated.name,
            level=rated.level,
            attribute=old.attribute if attribute is None else attribute,
            learning=old.learning if rated.learning is None else rated.learning,
        )
        self.sheet = self.sheet.with_trait(trait)
        twice = self._levels.setdefault(key, rated.level) != rated.level
        if twice:
            self.remark(rated.remark)
        remark = (
            _("{trait} has two levels; the later one counts.", trait=shorten(trait.name))
            if twice
            else ""
        )
        if remark := remark or rated.remark:
            others = meanings.at_each_level(trait, ladder)
            self.guess(
                rated.written or trait.name, remark, meanings.as_trait(trait, ladder), others
            )
        if rated.comment:
            self.note(f"{trait.name}: {rated.comment}")
            self.remark(
                _("What stands after a level is kept as a note, and has no effect in play.")
            )

    def clear(self, label: Label) -> None:
        self.sheet = label.clear_from(self.sheet)
        self.stated |= {label.field} if label.state else set()
