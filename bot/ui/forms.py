"""Forms: a few labelled fields, and a function to call with what was filled in."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from bot.rules.refusal import Refusal
from bot.rules.text.messages import shorten
from bot.ui.context import until_counted
from bot.ui.drawing.markup import clip_label
from bot.ui.host import Interaction, host
from bot.ui.request import request_of
from bot.ui.sending.errors import report
from bot.ui.sending.reply import show_form

MAX_FIELD = 4_000
MAX_FIELDS = 5
MAX_CHOICES = 25
PATIENCE = 3_600

Filled = Mapping[str, list[str]]
"""Each field's key, and its text or its chosen values."""


def text_field(
    key: str,
    label: str,
    value: str = "",
    *,
    hint: str = "",
    long: bool = False,
    required: bool = False,
) -> ui.Label[Any]:
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=key,
        style=style,
        default=value or None,
        placeholder=hint or None,
        required=required,
    )
    return ui.Label(text=clip_label(label, 45), component=box)


def choice_field(
    key: str,
    label: str,
    choices: Mapping[str, str],
    chosen: Sequence[str] = (),
    *,
    many: bool = False,
) -> ui.Label[Any]:
    """`choices` maps each value to its label. Only the first 25 can be shown."""
    options = [
        discord.SelectOption(
            label=clip_label(shorten(text, 100), 100), value=value, default=value in chosen
        )
        for value, text in list(choices.items())[:MAX_CHOICES]
    ]
    menu: ui.Select[Any] = ui.Select(
        custom_id=key,
        options=options,
        min_values=0 if many else 1,
        max_values=len(options) if many else 1,
        required=not many,
    )
    return ui.Label(text=clip_label(label, 45), component=menu)


def text_in(filled: Filled, key: str) -> str | None:
    return "".join(filled.get(key, ())).strip() or None


def number_in(filled: Filled, key: str) -> int | None:
    text = text_in(filled, key)
    try:
        return None if text is None else int(text[:20].replace("−", "-").replace("–", "-"))
    except ValueError:
        raise Refusal(
            "“{text}” is not a whole number, such as 2 or -1.", text=shorten(text or "")
        ) from None


class Form(ui.Modal):
    def __init__(
        self,
        title: str,
        fields: Sequence[ui.Label[Any]],
        submit: Callable[[Interaction, Filled], Awaitable[None]],
    ) -> None:
        super().__init__(title=clip_label(title, 45), timeout=PATIENCE)
        self._submit = submit
        self._campaign = 0
        for field in fields:
            self.add_item(field)

    async def show(self, interaction: Interaction) -> None:
        """Open the form. It acts on the campaign that this interaction did."""
        self._campaign = request_of(interaction).campaign
        await show_form(interaction, self)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await host(interaction).admit(interaction)

    async def on_submit(self, interaction: Interaction, /) -> None:
        request_of(interaction).campaign = self._campaign
        filled = {
            item.custom_id: [item.value] if isinstance(item, ui.TextInput) else list(item.values)
            for item in self.walk_children()
            if isinstance(item, ui.TextInput | ui.Select)
        }
        await until_counted(lambda: self._submit(interaction, filled))

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:  # type: ignore[override]
        await report(interaction, error)
