"""A build as a TOML file that a GM can edit and share, and the presets that ship as such files."""

from functools import cache
from importlib.resources import files
from itertools import groupby

from bot.formats.decoding import decoded, require_size
from bot.formats.toml_text import parsed, quoted
from bot.rules.games import FOLDERS, find_game
from bot.rules.games.build import Build
from bot.rules.refusal import Refusal
from bot.rules.sheet.house_rules import TABLE
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import named, pick, tidy

FORMAT, VERSION = "fudgebot-build", 1
MAX_FILE = 2**16

_KEYS = ("format", "version", "name", "ruleset", "settings")


def build_toml(name: str, game: type[Sheet], rules: Ruleset) -> bytes:
    """Every setting, each under its explanation.

    A table's own is a comment while it is at its default, so that sharing a build resets nobody's.
    """
    lines = [f"format = {quoted(FORMAT)}", f"version = {VERSION}", f"name = {quoted(name)}"]
    lines += [f"ruleset = {quoted(game.ruleset)}", "", "[settings]"]
    for group, settings in groupby(rules.grouped, lambda setting: setting.group):
        lines += ["", f"# --- {group} ---"]
        if group == TABLE:
            lines.append("# A campaign keeps its own value where the line starts with #.")
        for setting in settings:
            lines += ["", f"# {rules.worded(setting.explanation)}"]
            silent = group == TABLE and setting.name not in rules.chosen
            lines.append(f"{'# ' * silent}{setting.name} = {quoted(rules.text(setting))}")
    return "\n".join([*lines, ""]).encode()


def read_build(data: bytes) -> Build:
    require_size(len(data), MAX_FILE)
    document = parsed(decoded(data), 'dice = "d6-d6"')
    if document.get("format") != FORMAT:
        raise Refusal(
            'That is not a build: it lacks the line `format = "{format}"`. '
            "`/campaign build` gives you one to edit.",
            format=FORMAT,
        )
    version, settings = document.get("version"), document.get("settings", {})
    if type(version) is not int or version < 1:
        raise Refusal("That build needs the line `version = {version}`.", version=VERSION)
    if version > VERSION:
        raise Refusal(
            "That build is from a newer Fudgebot: its `version` is {version}, and this bot reads "
            "up to {version2}. Ask whoever runs the bot to update it.",
            version=version,
            version2=VERSION,
        )
    for key in sorted(document.keys() - set(_KEYS)):
        raise Refusal(
            "“{key}” does not belong at the top of a build. "
            'Settings go below the line `[settings]`, as in `dice = "d6-d6"`.',
            key=shorten(tidy(key)),
        )
    if not isinstance(settings, dict):
        raise Refusal("`settings` must be a heading, written `[settings]`, with the rules below.")
    if not isinstance(ruleset := document.get("ruleset"), str):
        raise Refusal('That build must name its `ruleset`, as in `ruleset = "fudge"`.')
    name = named(_text("name", document.get("name", "A build")), _("A build's `name`"))
    return Build(name, find_game(ruleset), {key: _text(key, v) for key, v in settings.items()})


def _text(key: str, value: object) -> str:
    """Numbers, switches and lists are taken as the text that a GM would have typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ("; " if any(":" in item for item in value) else ", ").join(value)
    raise Refusal('“{key}” takes text in quotes, as in `dice = "d6-d6"`.', key=shorten(tidy(key)))


@cache
def presets(ruleset: str) -> dict[str, Build]:
    """The builds in a game's `builds` folder, by file name."""
    found = sorted((files(FOLDERS[ruleset]) / "builds").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): read_build(file.read_bytes()) for file in found}


def find_preset(game: type[Sheet], typed: str) -> Build:
    builds = presets(game.ruleset)
    return builds[pick(tidy(typed).replace(" ", "-"), builds, f"{game.title} preset")]
