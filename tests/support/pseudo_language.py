"""A language that is English in Cyrillic letters, so that any Latin word bypassed the catalog.

Accents would not do: names are compared without them, so code that reads a label would still work.
"""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from string import ascii_letters

from babel import Locale

from bot.rules.text.messages import LANGUAGE, Language

_CYRILLIC = "абцдефгчийклмнопщрстувшхыз"
_LETTERS = _CYRILLIC + _CYRILLIC.upper()
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`)")
"""A message's parts, and what it tells someone to type."""
_DISGUISE = str.maketrans(ascii_letters, _LETTERS)
_REVEAL = str.maketrans(_LETTERS, ascii_letters)


def disguise(message):
    pieces = _KEPT.split(message)
    pieces[::2] = (piece.translate(_DISGUISE) for piece in pieces[::2])
    return "".join(pieces)


def reveal(text):
    return text.translate(_REVEAL)


class Disguises(NullTranslations):
    """Like a real catalog, it leaves alone a text that was never extracted."""

    def __init__(self, messages):
        super().__init__()
        self._messages = {each if isinstance(each, str) else each[0] for each in messages}

    def gettext(self, message):
        return disguise(message) if message in self._messages else message

    def ngettext(self, one, many, count):
        form = one if count == 1 else many
        return disguise(form) if one in self._messages else form


@contextmanager
def speak_in_disguise(messages):
    token = LANGUAGE.set(Language(Disguises(messages), Locale("ru")))
    try:
        yield
    finally:
        LANGUAGE.reset(token)
