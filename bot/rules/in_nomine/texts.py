"""The GM's own words for what each check digit means. The bot ships none of the book's."""

from bot.rules.in_nomine.entries import SONG
from bot.rules.in_nomine.forces import REALMS
from bot.rules.in_nomine.orders import known_order
from bot.rules.in_nomine.sheet import InNomineSheet
from bot.rules.names import fold, named
from bot.rules.refusal import Refusal, within
from bot.rules.report import GM
from bot.rules.scene import Scene

MAX_TEXTS = 1_000
MAX_TEXT = 1_000
TOP_DIGIT = 6
DISTURBANCE, ARTIFACT = "disturbance", "artifact"


def key(subject: str, digit: int) -> str:
    """One spelling for a Choir's singular and plural, and for each way to name a Song."""
    name = named(subject, "A subject")
    if order := known_order(name):
        name = order.name
    elif " " in name and fold(name).partition(" ")[0] in REALMS:
        name = SONG.read(name).name
    return f"{fold(name)}:{digit}"


def stored(texts: dict[str, str], subject: str, digit: int, text: str | None) -> dict[str, str]:
    """The texts with one added, replaced or, given no `text`, removed."""
    place = key(subject, within(digit, 1, TOP_DIGIT, "A check digit"))
    if text is None:
        if place not in texts:
            raise Refusal("Nothing is stored there. Give `text` to store something.")
        return {other: words for other, words in texts.items() if other != place}
    if place not in texts and len(texts) >= MAX_TEXTS:
        raise Refusal(f"A campaign can store {MAX_TEXTS:,} texts. Remove one first.")
    return texts | {place: named(text, "A stored text", MAX_TEXT)}


def check_digit(digit: int) -> str:
    return f"Check digit {digit}" + f" (the table stops at {TOP_DIGIT})" * (digit > TOP_DIGIT)


def recite(scene: Scene[InNomineSheet], who: int | None, subject: str, digit: int) -> None:
    """Show the roller, and nobody else, what the GM stored for this digit."""
    if text := scene.texts.get(key(subject, min(digit, TOP_DIGIT))):
        scene.say(text, only=scene[who].owner or GM)
