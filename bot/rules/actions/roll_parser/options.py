"""A command's options, typed into the text by someone whose phone did not open their boxes."""

import re

from bot.rules.actions.roll_parser.masked import (
    Masked,
    attach_remark,
    mask_names_only,
    quote_words,
)
from bot.rules.refusal import Interpretation, Refusal, Unclear, Unsaid
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold

ROLL_OPTIONS = (
    *("what", "vs", "essence", "note", "character", "secret", "rolled"),
    *("against", "their", "chance", "who", "modifier"),
)
_ATTACK_OPTIONS = ("target", "with", "weapon", "defense", "style", "realm", "stance", "unaware")
_OPTION = re.compile(
    rf"(?<!\w)({'|'.join(ROLL_OPTIONS + _ATTACK_OPTIONS)}) ?[:=] ?|(?<!\S)--?(secret)\b"
    r"|(?<!\S)(essence) (?=[0-9]+$)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\[([^\[\]]*)\]|\(([^()]*)\)")
_EMPTY = re.compile(r"\[ *\]:?|\( *\):?|(?: #|!|//) *$")
_REMARK_OR_END = re.compile(r" #| !| //|$")
_SPOILER = re.compile(r"\|\|.+\|\|")
_TRUTHS = ("true", "yes", "on", "false", "no", "off")
_SECRET_ON = re.compile(r"(?<!\w)secret ?[:=] ?(?:true|yes|on)\b", re.IGNORECASE)
_SECRECY = re.compile(
    r"(?:in )?(?:secret|private)(?:ly)?(?: true| yes| roll)?|(?:hidden|blind|[gd]m) roll"
    r"|(?:(?:whisper(?:ed)? )?(?:to|for) (?:the )?)?[gd]m(?: only)?|whisper(?:ed)?|spoiler"
    r"|ephemeral|geheim|verdeckt|secrètement|en secret"
)
_UNSEEN = ("hidden", "blind", "caché")
"""These ask for secrecy too, except as a modifier's name: `Sword -2 blind`."""
SECRET_FLAG = re.compile(
    r"(?<!\S)--?(?:[hp]|gm|hid(?:e|den)|private|whisper|blind)(?!\S)"
    r"|(?<!\w)(?:gm|hid(?:e|den)|private|whisper|blind|ephemeral)(?:_?roll)? ?[:=] ?(?:true|yes)\b",
    re.IGNORECASE,
)
"""Other bots' options for a secret roll."""
SECRETLY = (("secret", "True"),)
"""The options of a reading that makes the roll secret."""


def _read_name(found: re.Match[str]) -> str:
    return found[found.lastindex or 1].lower()


def refuse_options(typed: Masked, remark_at: int) -> None:
    """Ask about any option outside quotes. The labels of `typed` must not be covered."""
    found = list(_OPTION.finditer(typed.mask))
    if not found:
        return
    asides = [aside.span(aside.lastindex or 1) for aside in _ASIDE.finditer(typed.mask[:remark_at])]
    sign = 2 if typed.mask.startswith("//", remark_at) else 1
    asides.append((remark_at + sign, len(typed.mask)))
    if loose := [o for o in found if not any(start <= o.start() < end for start, end in asides)]:
        # Whatever follows the first would be taken for its value, and a `secret` there lost.
        later = (o for o in found if o.start() > remark_at and _read_name(o) == "secret")
        raise _ask_about_loose(typed, [*loose, *later])
    start, end = next(span for span in asides if span[0] <= found[0].start() < span[1])
    raise _ask_about_aside(typed, [option for option in found if option.start() < end], start, end)


def refuse_secret_note(note: str) -> None:
    mask = mask_names_only(note, ()).mask
    if _SPOILER.search(mask):
        words = " ".join(note.replace("||", " ").split())
        raise Unsaid(
            _(
                "Spoiler marks hide nothing on my cards. "
                "Take them out of the note, and use the `secret` option if the command has one."
            ),
            "note",
            [
                Interpretation(_("In secret"), words, SECRETLY),
                Interpretation(_("Without the marks"), words),
            ],
        )
    if _SECRET_ON.search(mask) or SECRET_FLAG.search(mask):
        raise Refusal(
            "`secret` is the name of an option, and it was typed into the note's box. Set that "
            "option itself, or put the note in double quotes to show it in public."
        )


def _read_values(
    typed: Masked, found: list[re.Match[str]], last: int | None = None
) -> dict[str, str]:
    """Each option's value runs to the next option, or to `last`."""
    ends = [*(option.start() for option in found[1:]), last]
    options = {
        _read_name(option): typed[option.end() : end].text.rstrip(" ,;")
        for option, end in zip(found, ends, strict=True)
    }
    if "secret" in options:
        word = options["secret"].partition(" ")[0].strip(",;.")
        options["secret"] = word if fold(word) in _TRUTHS else "True"
    return options


def _ask_about_aside(typed: Masked, found: list[re.Match[str]], start: int, end: int) -> Unclear:
    """Return the question about options in the label or remark from `start` to `end`."""
    before, after = typed.text[:start], typed.text[end:]
    kept = typed.text[start : found[0].start()].rstrip(" ,;")
    options = _read_values(typed, found, end)
    readings = _move_options(strip_leftovers(before + kept + after), options)
    words = quote_words(typed.text[start:end])
    as_words = f"{before[:-1]}[{words}]{after[1:]}" if after else f"{before} {words}"
    label = _("As a remark, in public") if "secret" in options else _("As a remark")
    return Unclear(
        _(
            "`{name}` is the name of an option, and it was typed into a remark. "
            "If it is only part of the remark, put that in double quotes.",
            name=_read_name(found[0]),
        ),
        typed.text,
        [*readings, Interpretation(label, as_words)],
    )


def _move_options(roll: str, options: dict[str, str]) -> list[Interpretation]:
    """Return the roll with each option moved to its own box."""
    if not roll:
        return []
    if re.fullmatch(r"[+-]?[0-9]{1,3}", options.get("modifier", "")):
        others = dict(options)
        bonus = f" {int(others.pop('modifier')):+}"
        cut = next(_REMARK_OR_END.finditer(mask_names_only(roll, ()).mask)).start()
        added = roll[:cut] + bonus + roll[cut:]
        return [Interpretation(shorten(added, 40), added, tuple(others.items()))]
    spelled = ", ".join(f"{name}: {value}" for name, value in options.items())
    if spelled.lower() == "secret: true":
        spelled = _("in secret")
    label = ", ".join(filter(None, [shorten(roll, 30), spelled]))
    return [Interpretation(label, roll, tuple(options.items()))]


def strip_leftovers(roll: str) -> str:
    """Drop the brackets or remark's sign that taking words out has left empty."""
    return " ".join(_EMPTY.sub(" ", roll).split())


def _ask_about_loose(typed: Masked, found: list[re.Match[str]]) -> Unclear:
    options = _read_values(typed, found)
    rest = options.pop("what", "") or typed[: found[0].start()].text.rstrip(" ,;#")
    readings = _move_options(rest, options)
    if rest and options and "secret" not in options:
        readings.append(Interpretation(_("{rest} alone", rest=shorten(rest, 30)), rest))
    return Unclear(
        _(
            "`{name}` is the name of an option, and it was typed into another option's box. "
            "Discord lists this command's own options above the keyboard.",
            name=_read_name(found[0]),
        ),
        typed.text,
        readings,
    )


def asks_for_secrecy(words: str, *, modifier: bool = False) -> bool:
    wish = fold(words).strip("() ,.")
    return _SECRECY.fullmatch(wish) is not None or (wish in _UNSEEN and not modifier)


def offer_secrecy(roll: str, public: str) -> list[Interpretation]:
    """Return the readings of a `roll` as secret, and as the `public` text."""
    label = shorten(roll, 30)
    return [
        Interpretation(_("{roll}, in secret", roll=label), roll, SECRETLY),
        Interpretation(_("{roll}, in public", roll=label), public),
    ]


def ask_about_secrecy(typed: str, roll: str, words: str) -> Unclear:
    """Return the question about a `roll` whose text also has `words` such as `in secret`."""
    return Unclear(
        _("Does “{words}” mean that the roll is secret? The `secret` option says so.", words=words),
        typed,
        offer_secrecy(roll, attach_remark(roll, words, in_quotes=True)),
    )
