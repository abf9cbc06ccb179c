"""Sheet text: the one reader behind creating, editing and importing."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.formats.office.pages import Page
from bot.formats.reading import ALWAYS_BEYOND, MAX_BLOCKS, Found, Reading
from bot.formats.sheet_text.blocks import Block, Splitter
from bot.formats.sheet_text.layout import lines_of
from bot.formats.sheet_text.markup import SourceLine
from bot.formats.sheet_text.outline import name_in, titled
from bot.formats.sheet_text.reader import Reader
from bot.formats.sheet_text.vocabulary import Part, Vocabulary, vocabulary
from bot.rules.games import GAMES
from bot.rules.refusal import Refusal
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import _, join_and, ngettext, shorten
from bot.rules.text.names import fold, tidy

__all__ = ["MAX_TEXT", "Reading", "read_blocks", "read_text", "require_ruleset"]

MAX_TEXT = 6_000
MANY_SHEETS = 4
"""How many times one sheet's limits a file of NPCs may fill."""
EXPORTED_SETTINGS = ("ladder", "track")
_BUILD = re.compile(rf"^Written with ({'|'.join(EXPORTED_SETTINGS)}): (.+)$", re.MULTILINE)
_NAMED_FAULTS = 5


def read_text(text: str, sheet: Sheet, rules: Ruleset, limit: int = MAX_TEXT) -> Reading:
    """Apply typed text on top of a sheet. Any entry that cannot be read is refused."""
    if len(text) > limit:
        raise Refusal(
            "Sheet text can have up to {limit:,} characters; this has {count:,}. "
            "`/character import` takes longer sheets.",
            limit=limit,
            count=len(text),
        )
    lines = lines_of(text, vocabulary(type(sheet), rules), sheet.track(rules), typed=True)
    reader = _read(Reader(sheet, rules, lines, typed=True))
    reading = reader.draft.reading()
    if reading.unread:
        faults = [_("I cannot read {entry}", entry=x) for x in reading.unread[:_NAMED_FAULTS]]
        more = len(reading.unread) - _NAMED_FAULTS
        if reader.given_up:
            faults.append(_("There are at least {more} others.", more=more))
        elif more > 0:
            faults.append(ngettext("There is {count} other.", "There are {count} others.", more))
        raise Refusal("\n".join([*faults, _("To keep a remark as it is, put `Notes:` before it.")]))
    if sheet == type(sheet)() or reading.sheet.notes != sheet.notes:
        return _with_hint(reading, rules)
    return reading


def read_blocks(
    pages: Sequence[Page], game: type[Sheet], rules: Ruleset, *, many: bool = False
) -> Found:
    """Read each character in someone's own layout. What cannot be read is listed."""
    texts = [page.text for page in pages]
    texts[0], rules = _as_exported(texts[0], game, rules)
    words, room = vocabulary(game, rules), MANY_SHEETS if many else 1
    lines: list[SourceLine] = []
    for page, text in zip(pages, texts, strict=True):
        own = lines_of(text, words, rules.track, room, roster=many and len(pages) == 1)
        lines += _headed(page, own, words) if len(pages) > 1 else own
    blocks = Splitter(words, partial(_is_dialect, game, rules), many=many).blocks(lines)
    filled = [block for block in blocks if block.traits or block.name]
    if len(filled) > MAX_BLOCKS:
        raise Refusal(
            "A file can have up to {limit} stat blocks; this has {count:,}.",
            limit=MAX_BLOCKS,
            count=len(filled),
        )
    if not filled or (len(filled) == 1 and not many):
        alone = filled[0] if filled and len(blocks) == 1 and filled[0].name else Block(lines)
        return Found((_read_block(alone, game, rules),))
    remarks: tuple[str, ...] = ()
    if left := [b.title or b.lines[0] for b in blocks if not (b.traits or b.name)]:
        titles = join_and((f"“{shorten(line.text, 40)}”" for line in left), most=20)
        remarks = (_("These parts have no traits, so they are left out: {titles}.", titles=titles),)
    readings = tuple(_read_block(block, game, rules) for block in filled)
    as_one = None
    if not many and sum(bool(block.name) for block in filled) < 2:
        with suppress(Refusal):
            as_one = _read_block(Block(lines), game, rules)
    return Found(readings, remarks, as_one)


def _headed(page: Page, lines: list[SourceLine], words: Vocabulary) -> list[SourceLine]:
    """A sheet of a workbook starts with its name, or else its tab, which may be `Skills`."""
    names = [line for line in lines if (words.labelled(line.text) or (None,))[0] is Part.NAME]
    if len(names) == 1:
        return [*names, *(line for line in lines if line is not names[0])]
    return lines if names else [SourceLine(tidy(page.tab) or "Sheet", rank=0), *lines]


def _is_dialect(game: type[Sheet], rules: Ruleset, text: str) -> bool:
    try:
        return game.dialect("", rules).read(game(), text, None) is not None
    except Refusal:
        return True


def _read_block(block: Block, game: type[Sheet], rules: Ruleset) -> Reading:
    ours = any(fold(line.text) == f"ruleset: {game.ruleset}" for line in block.lines[:3])
    reader = Reader(game(), rules, block.lines, ours=ours)
    if block.title:
        reader.outline.first = None
        reader.entitle(titled(block.title.text))
    draft, title = _read(reader).draft, reader.outline.title
    name = draft.name or (title and name_in(title))
    if title and fold(title) != fold(name or ""):
        with draft.trying(title):
            draft.note(title)
    beyond = ALWAYS_BEYOND if ours else frozenset(x.name for x in game.labels if x.ours)
    return _with_hint(replace(draft.reading(), name=name, beyond=beyond), rules)


def _with_hint(reading: Reading, rules: Ruleset) -> Reading:
    if reading.sheet.traits:
        return reading
    hint = _(
        "I found no trait in that, so every roll is at its default level. "
        "Write a trait as “Climbing: {example}”.",
        example=rules.ladder.example,
    )
    return replace(reading, remarks=(*reading.remarks, hint))


def _as_exported(text: str, game: type[Sheet], rules: Ruleset) -> tuple[str, Ruleset]:
    """An export names its campaign's ladder and track, so that its words mean the same here."""
    for name, value in _BUILD.findall(text)[: len(EXPORTED_SETTINGS)]:
        rules = game.rules(rules.with_choice(rules.settings[name], value))
    return _BUILD.sub("", text), rules


def require_ruleset(ruleset: str, game: type[Sheet]) -> None:
    if fold(ruleset) not in (game.ruleset, fold(game.title)):
        other = GAMES[fold(ruleset)].title if fold(ruleset) in GAMES else f"“{shorten(ruleset)}”"
        raise Refusal(
            "That character's ruleset is {other}, and this campaign plays {game}. "
            "Import it in a campaign of its own game.",
            other=other,
            game=game.title,
        )


def _read(reader: Reader) -> Reader:
    reader.read()
    if reader.ruleset:
        require_ruleset(reader.ruleset, type(reader.draft.sheet))
    return reader
