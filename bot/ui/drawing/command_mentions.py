"""Commands as tappable mentions. What a sentence quotes from a user stays text."""

import re
from collections.abc import Iterable, Mapping

from bot.rules.refusal import Refusal
from bot.ui.drawing.markup import with_code

CommandIds = Mapping[str, int]
"""Discord's id for each command that can be run, by its whole name. Empty until it is known."""

_NAMED = re.compile(r"“[^”]*”|`/(?P<name>[a-z]+(?: [a-z-]+)?)`")
_EXAMPLE = re.compile(r"“[^”]*”|`(/[a-z]+ [^`\n]+)`")
_UNMARKED = re.compile(r"(?<!\S)/[a-z]+(?: [a-z-]+)?")


def mention(name: str, ids: CommandIds) -> str:
    return f"</{name}:{ids[name]}>" if name in ids else f"`/{name}`"


def command_in(example: str, ids: CommandIds) -> str | None:
    """Return the command that an example such as `/gear give item:Torch` starts with."""
    words = example.removeprefix("/").split(" ")
    return next((name for name in (" ".join(words[:2]), words[0]) if name in ids), None)


def mention_commands(text: str, ids: CommandIds) -> str:
    """Return plain text with backticks round each command that it names."""

    def mark(found: re.Match[str]) -> str:
        name = command_in(found[0], ids)
        return found[0].replace(f"/{name}", f"`/{name}`", 1) if name else found[0]

    return _UNMARKED.sub(mark, text)


def with_mentions(text: str, ids: CommandIds) -> str:
    """Return markdown for a sentence, in which `/undo` is tappable unless it is in a quotation."""
    parts, start = [], 0
    for found in _NAMED.finditer(text):
        if found["name"] in ids:
            parts += [with_code(text[start : found.start()]), mention(found["name"], ids)]
            start = found.end()
    return "".join([*parts, with_code(text[start:])])


def unless_named(ids: CommandIds, names: Iterable[str]) -> CommandIds:
    """Leave out any command that a character is named after, since names are not quoted."""
    odd = [name for name in names if "`/" in name]
    return {command: n for command, n in ids.items() if not any(command in name for name in odd)}


def refusal_markup(refusal: Refusal, ids: CommandIds) -> str:
    """A mention holds no options, so the commands of examples such as `/roll Good` go below."""
    text = str(refusal)
    named = (command_in(example, ids) for example in _EXAMPLE.findall(text))
    below = [
        mention(name, ids) for name in dict.fromkeys(named) if name and f"`/{name}`" not in text
    ]
    markup = with_mentions(text, ids)
    return f"{markup}\n-# {' '.join(below)}" if below else markup
