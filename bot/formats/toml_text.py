"""Reading the TOML files that people edit by hand."""

import tomllib
from typing import Any

from bot.rules.refusal import Refusal
from bot.rules.text.messages import shorten
from bot.rules.text.names import tidy

_CURLY = str.maketrans("“”„", '"""')


def parse_toml(text: str, example: str) -> dict[str, Any]:
    """Return a file's tables. `example` is a line that works, for the refusal to show."""
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal("That file is nested too deeply to read.") from None
    except ValueError as error:
        # A word processor or a phone curls the quotes.
        if (straight := text.translate(_CURLY)) != text:
            return parse_toml(straight, example)
        raise Refusal(
            "That file is not TOML: {error}. Write each line as in `{example}`, with its quotes.",
            error=shorten(tidy(str(error)), 150),
            example=example,
        ) from None
