"""Noting the tracks and pools that a command moved, so that no command has to."""

from collections.abc import Sequence
from typing import Any

from bot.rules.facts import GM, Fact
from bot.rules.sheet.character import Character
from bot.rules.text.lines import Line
from bot.table.table import Table


def find_movements(
    table: Table, old: Character[Any], new: Character[Any], secret: bool
) -> Sequence[Fact]:
    """A line for each track or pool that moved, showing players no more than they may see."""
    was = {gauge.name: gauge for gauge in old.gauges(table.rules)}
    lines: list[Line] = []
    pools: dict[int | None, list[str]] = {}
    for gauge in new.gauges(table.rules):
        earlier = was.get(gauge.name)
        if earlier and earlier.text == gauge.text:
            continue
        text, brief, only = gauge.text, gauge.brief, new.audience
        if new.npc and gauge.outward != (earlier.outward if earlier else None):
            text, brief, only = gauge.outward or "", gauge.outward_brief, None
        if new.hidden and not secret:
            only = GM
        # A roll's own arithmetic shows the bonus that it used up.
        if gauge.wide and (
            text
            or not any(isinstance(line, Line) and line.tone == "roll" for line in table.state.facts)
        ):
            short = f"{new.name} · {brief}" if brief and brief != text else None
            lines.append(Line(f"{new.name} · {text or f'no {gauge.name}'}", only=only, brief=short))
        elif not gauge.wide:
            pools.setdefault(only, []).append(text)
    if new.secret_conditions != old.secret_conditions:
        text = f"{new.name} · {new.secret_conditions or 'no secret conditions'}"
        lines.append(Line(text, only=GM))
    return lines + [
        Line(" · ".join([new.name, *texts]), only=only) for only, texts in pools.items()
    ]
