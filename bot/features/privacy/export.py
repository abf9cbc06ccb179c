"""What a campaign holds about one person, as plain text.

It is written for a player's eyes even when that person is a GM, because files get passed on.
"""

from typing import Any

from bot.features.characters.characters import described
from bot.rules.actions.unopposed import Unopposed
from bot.rules.codec import load
from bot.rules.sheet.character import Character
from bot.rules.sheet.post_settings import HOUR
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.text.messages import _, counted
from bot.table.campaign import Campaign, Proposal
from bot.table.entry import Entry
from bot.table.presenters import View
from bot.table.table import Table
from bot.table.timer import UNTIL_BACK
from bot.table.visibility import Viewer

WITHHELD = "A secret that involves other characters; /log has it"


def _facts(character: Character[Any], rules: Ruleset, viewer: Viewer) -> list[str]:
    facts = [str(line) for line in viewer.filter_facts(described(character, rules))]
    if character.sheet.portrait:
        facts.append(f"The portrait's whole address: {character.sheet.portrait}")
    return facts


def standing(table: Table) -> list[str]:
    """The person's place in the campaign, and their characters' sheets."""
    campaign, viewer = table.opened, Viewer(table.seat.user)
    role = "a GM" if table.gm else "not a GM"
    lines = [
        _(
            "{game}, in server {guild}. You are {role}.",
            game=campaign.game.title,
            guild=campaign.guild,
            role=role,
        )
    ]
    if (active := table.active) and not active.npc:
        lines.append(_("Your active character is {active}.", active=active.name))
    if (until := campaign.away.get(table.seat.user)) == UNTIL_BACK:
        lines.append(_("You are away until further notice."))
    elif until:
        hours = counted(abs(until - table.seat.at) // HOUR, "hour")
        over = until <= table.seat.at
        lines.append(
            _("Your /away ended {hours} ago.", hours=hours)
            if over
            else _("Your /away ends in {hours}.", hours=hours)
        )
    for character in table.party:
        if character.owner == table.seat.user:
            facts = _facts(character, table.rules, viewer)
            if habit := campaign.habits.get(character.number):
                facts.append(f"Last attacked with {habit}")
            if character.auto_defend:
                facts.append("Defends automatically")
            lines += ["", character.name, *(f"    {fact}" for fact in facts)]
    for proposal in table.waiting(Proposal).values():
        if proposal.player == table.seat.user:
            sheet = load(proposal.sheet, campaign.game)
            waiting = Character(number=0, name=proposal.name, sheet=sheet, owner=proposal.player)
            facts = _facts(waiting, table.rules, viewer)
            lines += ["", f"Waiting for approval: {proposal.name}", *(f"    {f}" for f in facts)]
    if draft := campaign.drafts.get(table.seat.user):
        lines += ["", f"A draft from /character build: {draft.name or 'no name yet'}"]
        lines += [f"    {pick.topic}: {pick.name} ({pick.value})" for pick in draft.picks]
    return lines


def library_copy(copy: Character[Any]) -> list[str]:
    """One character in the person's library, in its game's standard words. It is all theirs."""
    facts = _facts(copy, copy.sheet.rules(), Viewer(gm=True))
    return ["", f"{copy.name} ({copy.sheet.title})", *(f"    {fact}" for fact in facts)]


def account(campaign: Campaign, entry: Entry, user: int, own: frozenset[int]) -> list[str]:
    """The title and lines of an entry that concerns the person, if they may read it."""
    unread = entry.viewers is not None and user not in entry.viewers
    if unread or (entry.withdrawn and entry.user != user):
        return []
    if entry.secret and not own.issuperset(entry.cast) and not _their_own_move(entry, own):
        return [WITHHELD]
    view = View(campaign, entry)
    return [view.title, *map(str, view.lines(Viewer(user).filter_facts(entry.facts)))]


def _their_own_move(entry: Entry, own: frozenset[int]) -> bool:
    """Such as a secret attack. A roll for several characters at once is the GM's blind one."""
    action = entry.action
    if action is None or isinstance(action, Unopposed):
        return False
    return not own.isdisjoint(action.parties[:1])
