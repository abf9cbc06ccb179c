"""What an import was unsure of: named in lines, and corrected from menus."""

from bot.formats.decoding import CODE_PAGES, name_encoding
from bot.formats.preview_file import Upload
from bot.formats.reading import Reading
from bot.formats.sheet_text.meanings import LEFT_OUT
from bot.rules.sheet.guesses import Meaning
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, shorten
from bot.table.entry import Offer
from bot.ui.drawing.card import MAX_OPTIONS, Menu

_AT_ONCE = 4


def part(heading: str, lines: list[Line] | None) -> list[Line]:
    return [Line(heading, tone="heading"), *lines] if lines else []


def doubts(reading: Reading) -> list[Line]:
    return [
        *part(_("Not understood, so of no effect in play"), [Line(str(u)) for u in reading.unread]),
        *part(_("Check these"), [Line(remark) for remark in reading.remarks]),
    ]


def _label_meaning(meaning: Meaning) -> str:
    return _(meaning.label) if meaning == LEFT_OUT else meaning.label


def describe_encoding(upload: Upload | None) -> list[Line]:
    if upload is None:
        return []
    note = _(
        "The file is not Unicode, so it is read as {encoding}. "
        "If its letters look wrong, choose another encoding or save it as UTF-8.",
        encoding=name_encoding(upload.encoding),
    )
    return [Line(note)]


def offer_encodings(upload: Upload | None, kind: str) -> list[Menu]:
    if not (upload and upload.packed):
        return []
    others = tuple(
        Offer(kind, name_encoding(encoding), place)
        for place, encoding in enumerate(CODE_PAGES)
        if encoding != upload.encoding
    )
    now = name_encoding(upload.encoding)
    return [Menu(_("Change the encoding · now {encoding}", encoding=now), others)]


def guess_menus(reading: Reading, shown: int, correct: Offer, turn: Offer) -> list[Menu]:
    """A menu for each of the guesses around the one `shown`, and one that leads to the others.

    `correct` and `turn` get a guess's place added to their number.
    """
    guesses = reading.guesses
    first = shown // _AT_ONCE * _AT_ONCE
    menus = [
        Menu(
            _(
                "Change “{text}” · now {label}",
                text=shorten(guess.text, 30),
                label=_label_meaning(guess.meaning),
            ),
            tuple(
                Offer(correct.kind, _label_meaning(meaning), correct.number + place, choice)
                for choice, meaning in enumerate(guess.meanings)
                if choice != guess.chosen
            ),
        )
        for place, guess in enumerate(guesses[first : first + _AT_ONCE], first)
    ]
    others = tuple(
        Offer(
            turn.kind,
            " · ".join(shorten(guess.text, 22) for guess in guesses[start : start + _AT_ONCE]),
            turn.number + start,
        )
        for start in range(0, len(guesses), _AT_ONCE)
        if start != first
    )
    return [*menus, Menu(_("Other guesses to change"), others[:MAX_OPTIONS])] if others else menus
