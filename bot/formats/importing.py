"""Characters from a file or a paste. The format is told from the content, never the name."""

from collections.abc import Mapping
from dataclasses import replace

from bot.formats import foundry
from bot.formats.character_file import read_character
from bot.formats.documents import is_ours, looks_like_json, parse_json
from bot.formats.office.opening import MAX_TEXT, open_file
from bot.formats.reading import Found, Reading
from bot.formats.sheet_text.markup import unfenced
from bot.formats.sheet_text.text import read_blocks
from bot.rules.refusal import Refusal
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet

MAX_FILE = MAX_TEXT


def read_characters(
    data: bytes,
    game: type[Sheet],
    chosen: Mapping[str, str],
    *,
    many: bool = False,
    encoding: str = "",
) -> Found:
    """Return a file's characters. It takes the settings, as a ruleset cannot go to a worker."""
    rules, document = game.rules(chosen), open_file(data, encoding)
    if looks_like_json(bare := unfenced(document.pages[0].text)):
        return Found((_read_json(parse_json(bare), game, rules),), assumed=document.assumed)
    found = read_blocks(document.pages, game, rules, many=many)
    first, *others = found.readings
    if not (others or first.stated or first.sheet != game(notes=first.sheet.notes)):
        parts = {"game": game.title, "example": rules.ladder.example}
        if first.unread:
            raise Refusal(
                "I found no {game} sheet in that: it has no trait such as `Sword: {example}`. "
                "I cannot read {entry}",
                entry=str(first.unread[0]),
                **parts,
            )
        raise Refusal(
            "I found no {game} sheet in that: it has no trait such as `Sword: {example}`.", **parts
        )
    return replace(found, remarks=(*document.remarks, *found.remarks), assumed=document.assumed)


def _read_json(data: object, game: type[Sheet], rules: Ruleset) -> Reading:
    if is_ours(data):
        return read_character(data, game, rules)
    if isinstance(data, dict) and foundry.is_actor(data):
        return foundry.read_actor(data, game, rules)
    raise Refusal("That JSON is neither a Fudgebot character nor a Foundry `fudge-rpg` actor.")
