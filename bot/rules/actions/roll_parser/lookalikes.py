"""Words that were left over as a skill or a note, though they look like dice or a rule.

The grammar takes whatever it does not know for words. This is the last check on those words, so
that no bot's notation is dropped in silence. Quotes, `[brackets]` and `#` insist on words.
"""

import re
from collections.abc import Collection

from bot.rules.actions.roll_parser.masked import Masked, attach_remark, compile_words, quote_words
from bot.rules.actions.roll_parser.options import strip_leftovers
from bot.rules.dice import notation
from bot.rules.dice.pool_rules import RULES
from bot.rules.dice.roll import Attempt
from bot.rules.refusal import Interpretation, Unclear
from bot.rules.text.messages import _, shorten

_RULE = rf"(?:{RULES}|adv|dis|rep|[cds]f|ms|mt|ds|dn|tn|ac|xo|ns|uo|s[ad]|[abcimsux])"
_NUMBER = r"(?:[0-9]+|(?:one|two|three|four|five|six|seven|eight|nine|ten)s?)"
_RANK = r"(?:highest|lowest|best|worst)"
_NOTATION = re.compile(
    # One capital and a number are more often a name, as in `room B12`.
    rf"(?<![\w'])(?:[a-z]{{0,4}}[0-9]*d[0-9]\w*|[0-9]+[ktк][0-9]+|[a-z]*[0-9]+d[f%]"
    rf"|(?!(?-i:[A-Z])[0-9]+\b)(?:{_RULE}[<>=]{{0,2}}[0-9]+)+[a-z]{{0,2}}[0-9]*"
    r"|[a-z]{1,4}[<>=]{1,2}[0-9]+|k[hl])(?![\w'])|[&@?%]\{[^{}]*\}|\b[a-z]\[[<>=]*[0-9]+\]",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    rf"(?:re-?roll|explod)\w*(?: on\b)?(?: {_NUMBER}\b)?"
    rf"|(?:keep|drop|take|discard) (?:the )?(?:{_NUMBER} )?{_RANK}(?: {_NUMBER})?"
    r"|(?:target|tn|ac|diff(?:iculty)?|success(?:es)?|count|repeat|times|plus|minus|divided by"
    rf"|mod|over|under) [0-9]+|(?:{_RULE}|even|odd|twice|thrice)$|[-/!.?$@][a-z]+",
    re.IGNORECASE,
)
_NO_NOTE = re.compile(
    rf"(?:{_RANK}|(?:and |keep |drop )?{_NUMBER}|half|halved|doubled?"
    r"|sort(?:ed)?|(?:dis)?advantage)$",
    re.IGNORECASE,
)
"""These can still name a modifier, as in `Sword +1 advantage`."""
_NO_SKILL = re.compile(
    r".*(?:[a-z][0-9]|[0-9][a-z]|[<>=]).*|[a-z]|[a-z]{1,3} [0-9]+"
    rf"|(?:{_NUMBER} )?(?:fudge|fate|(?:fudge |fate )?dic?e)|d \w+|percentile|dndstats|gbs?|mnm",
    re.IGNORECASE,
)
_TARGET = re.compile(r"(?:target|tn|ac|diff\w*|success\w*|count) ?([0-9]+)", re.IGNORECASE)
_EXPLOSION = re.compile(r"[!p]*(?:[<>=]*[0-9]+)?(?:k[hl]?[0-9]*)?", re.IGNORECASE)
_DIE = re.compile(notation.DIE, re.IGNORECASE)


def is_like_notation(name: str) -> bool:
    """Return whether a name that is not on the sheet could be dice or a shortcut, as `sw8` is."""
    words = name.split(" ")
    starts = (words[0], *(" ".join(words[place:]) for place in range(len(words))))
    return bool(
        _NO_SKILL.fullmatch(name) or _NOTATION.search(name) or any(map(_IN_WORDS.match, starts))
    )


def doubt_leftovers(typed: Masked, attempt: Attempt, names: Collection[str]) -> None:
    """Ask about the attempt's skill, note or modifiers' names, if they could be notation."""
    skill = "" if attempt.trait in names else attempt.trait
    if skill in typed.mask and is_like_notation(skill):
        fudge = [Interpretation("4dF", "4dF")] if re.search(r"(?i)fudge|fate", skill) else []
        untrained = _("Untrained: {skill}", skill=shorten(skill, 40))
        raise Unclear(
            _(
                "“{skill}” looks like dice or another bot's shortcut, which I cannot read. "
                "Try `4dF+1` or `2d6+3`. To roll a skill of that name, put it in double quotes.",
                skill=shorten(skill),
            ),
            skill,
            [*fudge, Interpretation(untrained, quote_words(skill))],
        )
    notes = attempt.note.split(" · ")
    suspects = [found[0] for note in notes if (found := _NO_NOTE.match(note))]
    for words in (*notes, *(modifier.name for modifier in attempt.modifiers)):
        suspects += [f[0] for f in (_IN_WORDS.match(words), *_NOTATION.finditer(words)) if f]
    for words in suspects:
        if found := compile_words(words).search(typed.mask):
            rest = typed.without(found)
            as_note = Interpretation(
                _("Only a note"), attach_remark(strip_leftovers(rest.text), words)
            )
            raise _ask_about_rule(typed.text, words, [*_apply_rule(rest, words), as_note])


def doubt_remark(typed: Masked, mark: re.Match[str], untrained: bool) -> None:
    """Ask whether `ore#5d10` is a skill with a remark, or the `!` of `2d6+1!` starts one."""
    rolls, remark = typed.around(mark)
    if untrained and '"' not in rolls.text and notation.looks_like_dice(remark.mask):
        raise Unclear(
            _(
                "“{text}” is not on the sheet, and dice stand where its remark would. "
                "Roll the dice alone, or put an untrained skill in double quotes.",
                text=shorten(rolls.text),
            ),
            typed.text,
            [
                Interpretation(shorten(remark.text, 40), remark.text),
                Interpretation(
                    _("An untrained skill"), f"{quote_words(rolls.text)} # {remark.text}"
                ),
            ],
        )
    dice = list(_DIE.finditer(rolls.mask))
    if mark[1] != "!" or not dice or not _EXPLOSION.fullmatch(remark.mask):
        return
    # Fudge dice never explode, so `4dF+2!` is only a shout.
    if remark.text or dice[-1][2] or dice[-1].end() == mark.start():
        rule = f"!{remark.text}"
        without = Interpretation(_("Roll without “{rule}”", rule=rule), rolls.text)
        raise _ask_about_rule(typed.text, rule, [*_apply_rule(rolls, rule), without])


def _ask_about_rule(typed: str, words: str, readings: list[Interpretation]) -> Unclear:
    return Unclear(
        _(
            "“{words}” looks like dice or a rule, and I cannot apply it there. "
            "A rule comes right after its dice, as in `5d10t8+1`, and a note comes after `#`.",
            words=shorten(words),
        ),
        typed,
        readings,
    )


def _apply_rule(roll: Masked, words: str) -> list[Interpretation]:
    """Return the readings in which the words are the rule of the roll's dice, or its difficulty."""
    dice, target = list(_DIE.finditer(roll.mask)), _TARGET.fullmatch(words)
    if len(dice) != 1:
        return []
    [die], rule = dice, f"t{target[1]}" if target else words
    texts = [f"{roll.text} vs {target[1]}"] if target else []  # data
    if notation.is_formula(die[0] + rule) and not rule[0].isdigit():
        texts.append(roll.text[: die.end()] + rule + roll.text[die.end() :])
    return [Interpretation(shorten(text, 40), text) for text in texts]
