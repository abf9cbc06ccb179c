"""What keeps `omits` honest. A phrase that nothing can say is absent from every card, so a check
for it would go on passing after a rewording. Each must therefore be one that could be there."""

import ast
from functools import cache

from bot.locales.extract import ROOT, find_marked

SHOWN: set[str] = set()
"""All that anyone was shown in the present test."""
OMITTED: set[str] = set()
"""The phrases that the present test found absent."""


@cache
def _read_messages():
    paths = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
    trees = (ast.parse(path.read_text("utf-8")) for path in paths)
    forms = (str(form.value) for tree in trees for found in find_marked(tree) for form in found)
    return "\n".join(forms).replace("`", "").replace("−", "-").casefold()


def find_unproven():
    """Return the omitted phrases that nobody was shown, and that are in no message."""
    shown = "\n".join(SHOWN).casefold()
    unseen = (phrase for phrase in sorted(OMITTED) if phrase.casefold() not in shown)
    return [phrase for phrase in unseen if phrase.casefold() not in _read_messages()]
