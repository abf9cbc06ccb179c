"""`sheets:approved`: holding a player's new or changed sheet until a GM has seen it."""

from typing import Any

from bot.features.characters import merging
from bot.features.record import Outcome, record
from bot.features.reminders.answers import withdraw
from bot.rules.codec import dump, load
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.sheet.common_settings import SHEETS
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.lines import Line, Section
from bot.rules.text.messages import _, join_and
from bot.rules.text.names import fold
from bot.table.campaign import Proposal
from bot.table.entry import Offer
from bot.table.table import Table

MAX_OWN_PROPOSALS = 5


def required(table: Table) -> bool:
    return table.rules[SHEETS] == "approved" and not table.gm


def offers(number: int) -> list[Offer]:
    return [
        Offer("approve", _("Approve"), number, primary=True),
        Offer("send-back", _("Send back"), number),
        Offer("proposal", _("Full audit"), number),
    ]


def drop_draft(table: Table, user: int) -> None:
    if user in (drafts := table.campaign.drafts):
        table.change(drafts={other: draft for other, draft in drafts.items() if other != user})


def laid_over(table: Table, proposal: Proposal, present: Sheet) -> merging.Merged:
    """A proposed change made to a sheet that may have moved on since."""
    base, sheet = (load(data, table.state.game) for data in (proposal.base, proposal.sheet))
    return merging.caught_up(present, *merging.recounted(present, base, sheet), table.rules)


def with_earlier(
    table: Table, character: Character[Any], sheet: Sheet, name: str
) -> tuple[Sheet, str]:
    """One character has one proposal, so a second change joins the first and wins any conflict."""
    for number, earlier in table.waiting(Proposal).items():
        if earlier.about == character.number:
            withdraw(table, number)
            table.state.say(f"This takes in the changes of #{earlier.entry}.", tone="aside")
            waited = laid_over(table, earlier, character.sheet).sheet
            merged = merging.caught_up(sheet, character.sheet, waited, table.rules)
            if merged.kept:
                both = join_and(merged.kept)
                table.state.say(f"Both change {both}, and the newer one counts.", tone="aside")
            sheet = merged.sheet.settled(table.rules)
            if earlier.renames and name == character.name:
                name = earlier.name
    return sheet, name


def hold(
    table: Table, name: str, sheet: Sheet, shown: list[Line], over: Character[Any] | None = None
) -> Outcome:
    """`shown` is the new sheet, or how it differs from the one that it goes `over`."""
    user, game, campaign = table.seat.user, table.state.game, table.campaign
    for number, earlier in table.waiting(Proposal).items():
        if (earlier.player, earlier.about, fold(earlier.name)) == (user, None, fold(name)):
            withdraw(table, number)
            table.state.say(f"This takes the place of #{earlier.entry}.", tone="aside")
    if sum(p.player == user for p in table.waiting(Proposal).values()) >= MAX_OWN_PROPOSALS:
        raise Refusal(
            "{limit} of your sheets already wait for approval. See `/pending`.",
            limit=MAX_OWN_PROPOSALS,
        )
    proposal = Proposal(
        entry=table.next_entry,
        player=user,
        name=name,
        sheet=dump(sheet, game),
        about=over.number if over else None,
        base=dump(over.sheet, game) if over else {},
        renames=over is not None and name != over.name,
        private=table.seat.private,
    )
    number = table.wait(proposal)
    _audit(table, sheet)
    table.state.facts += [line for line in shown if line.tone != "aside"]
    return record(
        table,
        f"{over.name}'s changes wait for approval" if over else f"{name} waits for approval",
        # As with any challenge, whoever made it can take it back until it is answered.
        kind="challenge",
        about=[over.number] if over else [],
        subject=over.name if over else name,
        offers=offers(number),
        ping=campaign.gms[0] or None,
    )


def prices(sheet: Sheet, rules: Ruleset) -> list[Section]:
    """The audit, which a game with no budget lacks."""
    try:
        return sheet.audit(rules)
    except Refusal:
        return []


def _audit(table: Table, sheet: Sheet) -> None:
    """The verdict comes first, since a long card is cut from the end."""
    warnings = sheet.warnings(table.rules)
    verdict = [item for total in prices(sheet, table.rules)[:1] for item in total.items]
    table.state.say("", "Audit", " · ".join(verdict if warnings else [*verdict, "no flags"]))
    for warning in warnings:
        table.state.say(f"Note: {warning}")
