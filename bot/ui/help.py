"""Help as cards: one topic at a time, for the game that a channel plays."""

import importlib
import pkgutil
from functools import cache

from bot.rules.games import PLAIN
from bot.rules.names import matches, pick
from bot.rules.sheet import Sheet
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui import guides
from bot.ui.card import Card, Item
from bot.ui.markup import Markup, escape, with_code
from bot.ui.topics import Guide, Topic, topics_of

NO_CAMPAIGN = f"No campaign is played here, so this is plain {PLAIN.title}"


@cache
def _guides() -> dict[type, Guide]:
    modules = pkgutil.iter_modules(guides.__path__, f"{guides.__name__}.")
    found: list[Guide] = [importlib.import_module(module.name).GUIDE for module in modules]
    return {guide.game: guide for guide in found}


def topics(game: type[Sheet]) -> tuple[Topic, ...]:
    """A game with no guide of its own gets that of the game it is built on."""
    written = _guides()
    return topics_of(next(written[kind] for kind in (*game.__mro__, PLAIN) if kind in written))


def find_topic(game: type[Sheet], typed: str) -> int:
    """The place of the topic with this name, or else of the one that shows this command most."""
    labels = [topic.label for topic in topics(game)]
    wanted = typed.strip().lstrip("/")
    if not matches(wanted, labels):
        uses = [
            len(matches(f"/{wanted}", [example.command for example in topic.examples], shortest=3))
            for topic in topics(game)
        ]
        if any(uses):
            return uses.index(max(uses))
    return labels.index(pick(wanted, labels, "help topic"))


def help_card(table: Table, place: int) -> Card:
    """Its buttons hold no campaign, so they follow whatever the channel plays when pressed."""
    game = table.scene.game
    every = topics(game)
    topic = every[place if place < len(every) else 0]
    items: list[Item] = [Markup(with_code(topic.text))]
    items += [Markup(f"`{each.command}`\n-# {escape(each.does)}") for each in topic.examples]
    offers = [Offer("help", other.label, i) for i, other in enumerate(every) if other is not topic]
    footer = "" if table.opened.id else NO_CAMPAIGN
    return Card(f"{game.title} help: {topic.label}", items, offers, footer=footer)
