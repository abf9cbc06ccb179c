"""Reading what a player asks to roll: `Good`, `Sword+1 vs Great`, `3x 2d6+3 # arrows`.

The text is taken apart in this order. Whatever could mean two things raises `Unclear`.

1. `masked` covers the sheet's own names and anything in quotes, so that no stage cuts them.
2. `options` stops at a command's option that was typed into the text: `secret:True`.
   `other_bots` does the same for their flags and shortcuts: `p 4d6`, `+d20`.
3. `requests` takes off the remark, splits `2d6; d20`, has `in_words` shorten `drop lowest`, and
   has `repeats` find `x3`.
4. `single` takes off the difficulty and advantage, and leaves the rest to one of the next two.
5. `dice_text` reads a formula and the words around it.
6. `trait_text` reads a level or a trait with its modifiers; `traits` finds it on the sheet.
7. `lookalikes` asks about any words that are left over and look like notation: `t8f1`, `sw8`.
"""

from bot.rules.actions.roll_parser.advancing import read_advance
from bot.rules.actions.roll_parser.masked import find_names, insists, join_remarks, quote_words
from bot.rules.actions.roll_parser.options import refuse_secret_note
from bot.rules.actions.roll_parser.requests import (
    Request,
    find_saved_traits,
    mark_lost_rolls,
    read_choices,
    read_for,
    read_request,
    read_requests,
    require_one,
    unmistakable,
)
from bot.rules.actions.roll_parser.single import on_ladder, read_difficulty, read_target
from bot.rules.actions.roll_parser.traits import find_trait, names_among, names_on

__all__ = [
    "Request",
    "find_names",
    "find_saved_traits",
    "find_trait",
    "insists",
    "join_remarks",
    "mark_lost_rolls",
    "names_among",
    "names_on",
    "on_ladder",
    "quote_words",
    "read_advance",
    "read_choices",
    "read_difficulty",
    "read_for",
    "read_request",
    "read_requests",
    "read_target",
    "refuse_secret_note",
    "require_one",
    "unmistakable",
]
