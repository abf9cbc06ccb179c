"""The GM's answer to a sheet that waits for approval."""

from bot.features.characters import characters, proposals, switching
from bot.features.record import Outcome, record
from bot.rules.codec import load
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, join_and
from bot.rules.text.names import fold
from bot.table.campaign import Proposal
from bot.table.table import Table


def _proposal(table: Table, number: int) -> Proposal:
    if (proposal := table.waiting(Proposal).get(number)) is None:
        raise Refusal("That has been answered or withdrawn already. `/pending` shows what is left.")
    return proposal


def reading(table: Table, number: int) -> tuple[str, list[Line]]:
    """The name, and the whole sheet as it would stand with its audit, however long they are."""
    table.require_gm(_("Only a GM can approve a sheet."))
    proposal, rules = _proposal(table, number), table.rules
    sheet, changes = load(proposal.sheet, table.state.game), []
    if proposal.about is not None:
        present = table.state[proposal.about].sheet
        sheet = proposals.laid_over(table, proposal, present).sheet
        changes = characters.differences(present, sheet, rules)
    character = Character(number=0, name=proposal.name, sheet=sheet.settled(rules))
    prices = [line for section in proposals.prices(sheet, rules) for line in section.lines()]
    return proposal.name, changes + characters.described(character, rules) + prices


def approve(table: Table, number: int) -> Outcome:
    table.require_gm(_("Only a GM can approve a sheet."))
    proposal = _proposal(table, number)
    table.close(number)
    table.stamp(proposal.entry, "standing", "answered")
    table.state.say(f"The GM approves #{proposal.entry}.", tone="aside")
    if proposal.about is None:
        return _admit(table, proposal)
    character = table.state[proposal.about]
    if character.owner != proposal.player:
        raise Refusal(
            "{character} has had a new player since then. Send this back.", character=character.name
        )
    merged = proposals.laid_over(table, proposal, character.sheet)
    if merged.kept:
        table.state.say(f"Changed while this waited, so kept: {join_and(merged.kept)}.")
    name = proposal.name if proposal.renames else None
    return characters.rewrite(table, character, merged.sheet, name)


def _admit(table: Table, proposal: Proposal) -> Outcome:
    player, sheet = proposal.player, load(proposal.sheet, table.state.game)
    if sum(c.owner == player for c in table.party) >= characters.MAX_OWN_CHARACTERS:
        raise Refusal(
            "That player has {limit} characters, the limit.", limit=characters.MAX_OWN_CHARACTERS
        )
    character = characters.enroll(table, proposal.name, sheet, owner=player)
    switches = switching.switch_to_newcomer(table, player, character)
    draft = table.campaign.drafts.get(player)
    if draft and fold(draft.name) == fold(proposal.name):
        proposals.drop_draft(table, player)
    table.state.facts += characters.described(character, table.rules)
    title = f"{character.name} joins the game"
    offers = [characters.MY_SHEET, *switches]
    return record(table, title, about=[character.number], offers=offers, ping=player)


def send_back(table: Table, number: int) -> Outcome:
    """A GM turns it down, or its player withdraws it."""
    proposal = _proposal(table, number)
    own = proposal.player == table.seat.user
    if not own:
        table.require_gm(_("Only a GM can send back another player's sheet."))
    table.close(number)
    table.stamp(proposal.entry, "standing", "canceled" if own else "refused")
    table.state.say(f"Nothing from #{proposal.entry} is in play. Change it and send it again.")
    return record(
        table,
        f"{proposal.name}'s sheet is {'withdrawn' if own else 'sent back'}",
        secret=proposal.private and not table.seat.private,
        witnesses=[proposal.player],
        ping=None if own else proposal.player,
    )
