"""Changing a campaign's rules: one setting, or a whole build."""

from bot.features.campaigns.carried_wounds import carry_wounds
from bot.features.record import Outcome, record
from bot.rules.games.build import Build
from bot.rules.refusal import Refusal
from bot.rules.sheet.setting_names import NAME, by_habit, setting_key
from bot.rules.text.messages import _, join_and, shorten
from bot.rules.text.names import named, pick
from bot.table.table import Table

_SHOWN = 200


def set_rule(table: Table, name: str, value: str) -> Outcome:
    table.require_gm(_("Only a GM can change the house rules."))
    settings, key = table.rules.settings, setting_key(name)
    if chosen := by_habit(table.rules, key, value):
        table.state.say(f"“{key}” fits several settings, and is read as {chosen}.", tone="aside")
    else:
        chosen = pick(key, [*settings, NAME], f"{table.state.game.title} setting")
    if chosen == NAME:
        table.change(name=named(value))
        return record(table, f"The campaign is now {table.campaign.name}")
    setting = settings[chosen]
    table.change(settings=table.rules.choosing(setting, value))
    table.state.say("", f"{chosen}: {shorten(table.rules.text(setting), 1_000)}")
    table.state.say(table.rules.worded(setting.explanation), tone="aside")
    return record(table, "House rule", about=carry_wounds(table))


def apply_build(table: Table, build: Build) -> Outcome:
    """Put a build's rules in place of all the campaign's own."""
    table.require_gm(_("Only a GM can change the house rules."))
    if build.game is not table.state.game:
        raise Refusal(
            "That build's `ruleset` is {game}, and this campaign plays {game2}. "
            "Start a campaign of that game in another channel.",
            game=build.game.title,
            game2=table.state.game.title,
        )
    old = table.rules
    spared = build.spared(old)
    table.change(settings=build.choices() | spared)
    new = table.rules
    changed = [s for s in new.grouped if old.chosen.get(s.name) != new.chosen.get(s.name)]
    for setting in changed:
        was = shorten(new.shown(setting, old.chosen.get(setting.name, setting.default)))
        table.state.say("", f"{setting.name}:", f"{shorten(new.text(setting), _SHOWN)} (was {was})")
    if not changed:
        table.state.say("Nothing changes, because the campaign already plays by those settings.")
    if spared:
        kept = join_and((f"{name}: {text}" for name, text in spared.items()))
        table.state.say(f"The table keeps {kept}.", tone="aside")
    title = f"The campaign now uses the build {build.name}"
    return record(table, title, about=carry_wounds(table))
