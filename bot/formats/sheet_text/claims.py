"""The claims in a sentence that says more: `a thief who is good at climbing and has a cat`."""

import re
from dataclasses import replace

from bot.formats.sheet_text.traits import Grammar, Rated
from bot.rules.text.messages import _, shorten

_LONGEST = 500
_CLAUSE = re.compile(r"(?:^|,? )(?:and|but|&) |[.!] |, ", re.IGNORECASE)
_STATED = re.compile(r"(?:\b(?:is|am|are)|['’](?:s|m|re)) (?:also )?", re.IGNORECASE)


def claims_within(text: str, grammar: Grammar) -> list[Rated]:
    """Each clause that ends in a plain claim. One that is hedged or denied is passed over."""
    found = []
    for clause in _CLAUSE.split(text) if len(text) <= _LONGEST else []:
        for claim in grammar.claims(_STATED.split(clause)[-1]):
            remark = _("“{written}” is read as a trait.", written=shorten(claim.written))
            found.append(replace(claim, remark=remark))
    return found
