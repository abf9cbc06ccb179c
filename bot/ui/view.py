"""A card as Discord components, and the one kind of button that all cards share."""

import io
import re
from collections.abc import Sequence
from typing import Any, Self

import discord
from discord import ui

from bot.table.entry import Offer
from bot.ui.card import Card, Row, pages
from bot.ui.host import Interaction, Press, host
from bot.ui.markup import clipped

_PRIMARY = {"answer", "roll", "attack", "ruling", "save"}
_DANGER = {"delete-campaign", "erase"}


class Button(
    ui.DynamicItem[ui.Button[Any]],
    template=r"fb:(?P<kind>[a-z-]+):(?P<campaign>\d+):(?P<number>\d+):(?P<detail>\d+)",
):
    """It holds no state but its id, so it outlives any restart."""

    def __init__(self, campaign: int, offer: Offer) -> None:
        style = discord.ButtonStyle.secondary
        if offer.kind in _PRIMARY | _DANGER:
            style = (
                discord.ButtonStyle.danger if offer.kind in _DANGER else discord.ButtonStyle.primary
            )
        key = f"fb:{offer.kind}:{campaign}:{offer.number}:{offer.detail}"
        super().__init__(ui.Button(label=clipped(offer.label, 80), custom_id=key, style=style))
        self.campaign, self.press = campaign, Press(offer.kind, offer.number, offer.detail)

    @classmethod
    async def from_custom_id(
        cls, _: Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        offer = Offer(match["kind"], "…", int(match["number"]), int(match["detail"]))
        return cls(int(match["campaign"]), offer)

    async def callback(self, interaction: Interaction) -> None:
        interaction.extras["campaign"] = self.campaign
        await host(interaction).dispatch_press(interaction, self.press)


def _rows(campaign: int, offers: Sequence[Offer]) -> list[ui.ActionRow[Any]]:
    buttons = [Button(campaign, offer) for offer in offers]
    return [ui.ActionRow(*buttons[i : i + 5]) for i in range(0, len(buttons), 5)]


def view_of(card: Card) -> ui.LayoutView:
    first, *rest = pages(card)
    parts: list[ui.Item[Any]] = []
    text = [card.heading]

    def flush() -> None:
        if joined := "\n".join(filter(None, text)):
            parts.append(ui.TextDisplay(joined))
        text.clear()

    for item in first:
        text.append(item.text if isinstance(item, Row) else item)
        if isinstance(item, Row):
            flush()
            parts += _rows(card.campaign, item.offers)
    cut = f"…and {sum(map(len, rest))} more lines" if rest else ""
    if footer := " · ".join(filter(None, [cut, card.footer])):
        text.append(f"-# {footer}")
    flush()
    for file in card.files:
        link = f"attachment://{file.name}"
        picture = discord.MediaGalleryItem(link, description=clipped(file.description, 256))
        parts.append(ui.MediaGallery(picture) if file.description else ui.File(link))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*parts, *_rows(card.campaign, card.offers), accent_color=card.color))
    # A stopped view is never stored, so it costs no memory and cannot time its buttons out.
    view.stop()
    return view


def files_of(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name) for file in card.files]


def mentions_of(card: Card) -> discord.AllowedMentions:
    users = [discord.Object(card.ping)] if card.ping else False
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
