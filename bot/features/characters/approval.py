"""The GM's answer to a sheet that waits for approval."""

from enum import auto

from bot.features.characters import characters, proposals
from bot.features.characters.characters import CharacterEvent
from bot.features.characters.description import (
    describe_changes,
    describe_sheet,
    find_prices,
    list_sections,
)
from bot.features.characters.sheet_facts import ProposalStep
from bot.features.record import Outcome, record
from bot.rules.codec import load
from bot.rules.facts import Event
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.text.lines import Line
from bot.rules.text.messages import _
from bot.rules.text.names import fold
from bot.table.campaign import Proposal
from bot.table.table import Table


class ApprovalEvent(Event):
    APPROVES = auto()
    KEPT = auto()
    NOT_IN_PLAY = auto()


def _find_proposal(table: Table, number: int) -> Proposal:
    if (proposal := table.waiting(Proposal).get(number)) is None:
        raise Refusal("That has been answered or withdrawn already. `/pending` shows what is left.")
    return proposal


def describe_proposal(table: Table, number: int) -> tuple[str, list[Line]]:
    """Return the name, and the whole sheet as it would stand, with its audit."""
    table.require_gm(_("Only a GM can approve a sheet."))
    proposal, rules = _find_proposal(table, number), table.rules
    sheet, changes = load(proposal.sheet, table.state.game), []
    if proposal.about is not None:
        present = table.state[proposal.about].sheet
        sheet = proposals.apply_proposal(table, proposal, present).sheet
        changes = describe_changes(present, sheet, rules)
    character = Character(number=0, name=proposal.name, sheet=sheet.normalize(rules))
    prices = list_sections(find_prices(sheet, rules))
    return proposal.name, changes + describe_sheet(character, rules) + prices


def approve(table: Table, number: int) -> Outcome:
    table.require_gm(_("Only a GM can approve a sheet."))
    proposal = _find_proposal(table, number)
    table.close(number)
    table.stamp(proposal.entry, "standing", "answered")
    table.state.record(ApprovalEvent.APPROVES(entry=proposal.entry))
    if proposal.about is None:
        return _admit(table, proposal)
    character = table.state[proposal.about]
    if character.owner != proposal.player:
        raise Refusal(
            "{character} has had a new player since then. Send this back.", character=character.name
        )
    merged = proposals.apply_proposal(table, proposal, character.sheet)
    if merged.kept:
        table.state.record(ApprovalEvent.KEPT(thing=merged.kept))
    name = proposal.name if proposal.renames else None
    return characters.rewrite(table, character, merged.sheet, name)


def _admit(table: Table, proposal: Proposal) -> Outcome:
    player, sheet = proposal.player, load(proposal.sheet, table.state.game)
    if not characters.has_room_for(table, player):
        raise Refusal(
            "That player has {limit} characters, the limit.", limit=characters.MAX_OWN_CHARACTERS
        )
    character = characters.enroll(table, proposal.name, sheet, owner=player)
    characters.welcome(table, character)
    draft = table.campaign.drafts.get(player)
    if draft and fold(draft.name) == fold(proposal.name):
        proposals.drop_draft(table, player)
    who = character.number
    return record(table, CharacterEvent.JOINS(who), about=[who], ping=player)


def send_back(table: Table, number: int) -> Outcome:
    """Close a proposal that a GM turns down, or that its player withdraws."""
    proposal = _find_proposal(table, number)
    own = proposal.player == table.seat.user
    if not own:
        table.require_gm(_("Only a GM can send back another player's sheet."))
    table.close(number)
    table.stamp(proposal.entry, "standing", "canceled" if own else "refused")
    table.state.record(ApprovalEvent.NOT_IN_PLAY(entry=proposal.entry))
    return record(
        table,
        ProposalStep(
            who=proposal.about,
            proposal=proposal.entry,
            step="withdrawn" if own else "sent back",
            name=proposal.name if proposal.about is None or proposal.renames else "",
        ),
        secret=proposal.private and not table.seat.private,
        witnesses=[proposal.player],
        ping=None if own else proposal.player,
    )
