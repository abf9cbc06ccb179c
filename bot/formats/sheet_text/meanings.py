"""What else a doubtful entry could mean, for a preview to offer."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.formats.sheet_text.punctuation import at_colon, keyboard, unquoted, without_stop
from bot.formats.sheet_text.run_ons import RunOn
from bot.formats.sheet_text.traits import Grammar
from bot.rules.refusal import Refusal
from bot.rules.sheet.guesses import Meaning
from bot.rules.sheet.labels import Listed
from bot.rules.sheet.ladder import Ladder
from bot.rules.sheet.traits import Trait
from bot.rules.text.messages import N_, _, shorten
from bot.rules.text.names import MAX_NAME

LEFT_OUT = Meaning(N_("Leave it out"))


def as_note(text: str) -> Meaning:
    return Meaning(_("A note"), note=text)


def as_trait(trait: Trait, ladder: Ladder) -> Meaning:
    level = "non-existent" if trait.level is None else ladder.name(trait.level)
    return Meaning(f"{shorten(trait.name, 40)}: {level}", (trait,))


def at_each_level(trait: Trait, ladder: Ladder) -> list[Meaning]:
    levels = range(ladder.highest, ladder.lowest - 1, -1)
    return [as_trait(replace(trait, level=level), ladder) for level in levels]


def as_item(text: str, label: Listed) -> list[Meaning]:
    """One meaning, or none if the list cannot hold this."""
    with suppress(Refusal):
        feature = label.read(unquoted(without_stop(text)))
        if label.read(spelled := label.spell_out(feature)) == feature:
            return [Meaning(f"{label.name}: {shorten(spelled, 40)}", features=(feature,))]
    return []


def as_run_on(cut: RunOn, label: Listed, ladder: Ladder) -> Meaning:
    rated = cut.traits[0]
    items = as_item(cut.front, label) if cut.front else []
    parts = [*items, as_trait(Trait(rated.name, rated.level), ladder)]
    features = items[0].features if items else ()
    return Meaning("; ".join(part.label for part in parts), parts[-1].traits, features)


def as_any_trait(text: str, grammar: Grammar, *, attribute: bool) -> list[Meaning]:
    """`Archery: Splendid`, `Bite Good to Great` or `Swimming`, at each level."""
    name = (at_colon(text) or (text, ""))[0]
    if found := re.search(rf"(?i) (?:very )?(?:{grammar.words})\b", keyboard(name[:MAX_NAME])):
        name = name[: found.start()]
    elif ":" not in text and " " in name and grammar.hints(name):
        name = name.rpartition(" ")[0]
    name = unquoted(without_stop(name)).strip()
    if not name or len(name) > MAX_NAME or len(name.split()) > 6:
        return []
    return at_each_level(Trait(name, 0, attribute), grammar.ladder)
