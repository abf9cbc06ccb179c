"""What steers other dice bots, and would pass here for a harmless remark or a plain sum."""

import re
from collections.abc import Collection

from bot.rules.actions.roll_parser.masked import Masked, attach_remark, mask_names_only
from bot.rules.actions.roll_parser.options import SECRET_FLAG, ask_about_secrecy, offer_secrecy
from bot.rules.actions.roll_parser.traits import offer_unlisted
from bot.rules.dice.notation import DIE
from bot.rules.refusal import Interpretation, Unclear
from bot.rules.text.messages import _

_BEFORE_DICE = rf"(?=(?:\([^()]*\) ?|[0-9]+ )?{DIE})"
_COMMAND = re.compile(
    rf"[/!.?](?:publicroll|roll|r) |(?:[/!.?]r(?:oll)?|roll|r |[/!&])(?={DIE})", re.IGNORECASE
)
_LAYOUT = re.compile(rf"(?:(?:s|nr|ul) )+(?=p |{_BEFORE_DICE})", re.IGNORECASE)
_PRIVATE = re.compile(
    r"(?:[/!.?](?:w(?:hisper)?(?: [gd]m)?|blind|self|hid(?:e|den)|secret|private|[bghps]r)"
    r"|[/!.?]?(?:(?:[gd]m|blind|self|secret|private|hidden|[bhps])roll|[gd]mr?|rh|[hp])) "
    rf"|[/!.?]?(?:[hps] ?# ?|[hps](?={DIE}))",
    re.IGNORECASE,
)
_SIGNED_DIE = re.compile(r"([+-])(d(?:[0-9]+\b|%))", re.IGNORECASE)
_OTHER_DICE = re.compile(
    r"(?:([0-9]+) ?|(?!\w+ [^\W\d]))(?:[ktк]|[dw] )([0-9]+)\b|1-([6-9]|[1-9][0-9]+)$", re.IGNORECASE
)
_TO_EACH = re.compile(r"\b([2-9]|[1-9][0-9])d[0-9]+ ?(\+\+|--) ?([0-9]{1,6})\b", re.IGNORECASE)
_BRACKETED_RULE = re.compile(r"(?<![^\W\d])[a-z]{1,2}\[[<>=]*[0-9]+\]", re.IGNORECASE)
_GAME_RULE = re.compile(
    rf"^(gbs?|wng|dh) (?={DIE})|(?<=[0-9]) (b|c|i|ea|cpr|hs[nkh]|gbs?|mnm)$|(?<=^d20) ?d$",
    re.IGNORECASE,
)


def strip_command(text: str, names: Collection[str]) -> str:
    """Drop a leading `/r`, or flags that only arrange a reply. Ask about any that hides one."""
    typed = mask_names_only(text, names)
    if "||" in typed.mask or typed.mask[:1] == typed.mask[-1:] == "|":
        raise _ask_about_spoiler(text)
    for start in (_COMMAND, _LAYOUT):
        if found := start.match(typed.mask):
            typed = typed[found.end() :]
    if found := _PRIVATE.match(typed.mask) or SECRET_FLAG.search(typed.mask):
        raise ask_about_secrecy(typed.text, typed.without(found).text, found[0].strip())
    return typed.text


def _ask_about_spoiler(text: str) -> Unclear:
    roll = " ".join(text.replace("||", " ").strip("|").split())
    return Unclear(
        _(
            "Spoiler marks hide nothing on my cards. "
            "Is the roll secret? The `secret` option says so."
        ),
        text,
        offer_secrecy(roll, roll) if roll else (),
    )


def doubt_shortcuts(typed: Masked) -> None:
    """Ask about a shortcut whose roll would otherwise come out differently here, in silence."""
    if found := _SIGNED_DIE.match(typed.mask):
        raise _ask_about_edge(typed.text, found)
    if found := _OTHER_DICE.match(typed.mask):
        dice = f"{found[1] or ''}d{found[2] or found[3]}"
        skill = [offer_unlisted(found[0])] if found[0][0].isalpha() else []
        raise Unclear(
            _(
                "Does “{typed}” mean the dice `{dice}`? I read dice that are written with a `d`.",
                typed=found[0],
                dice=dice,
            ),
            found[0],
            [Interpretation(dice, dice), *skill],
        )
    if found := _TO_EACH.search(typed.mask):
        dice, number = typed.text[found.start() : found.start(2)], int(found[3])
        each = f"{dice}{found[2][0]}{int(found[1]) * number}"
        raise Unclear(
            _(
                "Does “{signs}{number}” change each die, or add {number} to the total?",
                signs=found[2],
                number=number,
            ),
            typed.text[slice(*found.span())],
            [
                Interpretation(_("Each die"), each),
                Interpretation(_("The total"), f"{dice}+{number}"),
            ],
        )
    if re.search(DIE, typed.mask, re.IGNORECASE) and (
        found := _GAME_RULE.search(typed.mask) or _BRACKETED_RULE.search(typed.mask)
    ):
        word = found[0].strip()
        noted = attach_remark(typed.without(found).text, word)
        raise Unclear(
            _(
                "“{word}” is another bot's rule, which I do not apply. Roll the dice without it?",
                word=word,
            ),
            typed.text,
            [Interpretation(_("Roll without “{word}”", word=word), noted)],
        )


def _ask_about_edge(typed: str, found: re.Match[str]) -> Unclear:
    """Return the question about `+d20` or `-d%`. On percentile dice, the lower is the better."""
    plus, dice = found[1] == "+", typed[1:]
    readings = [
        Interpretation(_("The higher of two"), f"adv {dice}"),  # data
        Interpretation(_("The lower of two"), f"dis {dice}"),  # data
    ]
    if found[2][1:] in ("%", "100"):
        readings = readings[::-1] if plus else readings
    else:
        readings = readings[:1] if plus else readings[1:]
    return Unclear(
        _(
            "Does “{typed}” roll twice, for advantage or disadvantage? `adv` keeps the higher "
            "throw, and `dis` the lower.",
            typed=found[0],
        ),
        typed,
        [*readings, Interpretation(_("One die"), dice if plus else f"-1{dice}")],
    )
