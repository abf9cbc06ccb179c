"""Sessions of play, and the notes that tell their story."""

from dataclasses import replace

from bot.features.record import Outcome, record
from bot.features.rolls.terms import MAX_NOTE
from bot.rules.facts import Words
from bot.rules.refusal import Refusal
from bot.rules.text.messages import _
from bot.rules.text.names import fold, named, pick
from bot.table.campaign import Campaign, Session
from bot.table.entry import Offer
from bot.table.table import Table

MAX_SESSION_NAME = 80
MAX_SESSIONS = 200
"""How many finished sessions are remembered."""


def start(table: Table, name: str | None) -> Outcome:
    table.require_gm(_("Only a GM can start a session."))
    if running := table.campaign.session:
        raise Refusal("{running} is under way. Use `/session end` first.", running=running.title)
    session = Session(
        number=max(table.campaign.sessions, default=0) + 1,
        name=named(name, _("A session's name"), MAX_SESSION_NAME) if name else "",
        first=table.next_entry,
    )
    table.change(session=session)
    for who, character in list(table.state.cast.items()):
        table.state.update(who, character.sheet.refilled("session"))
    table.state.say("`/note` adds a line to its story, and `/recap` sums it up.", tone="aside")
    return record(table, f"{session.title} begins")


def end(table: Table) -> Outcome:
    table.require_gm(_("Only a GM can end a session."))
    if table.campaign.session is None:
        raise Refusal("No session is under way. Use `/session start`, or `/recap` without one.")
    session = replace(table.campaign.session, last=table.next_entry)
    kept = sorted(table.campaign.sessions.items())[1 - MAX_SESSIONS :]
    table.change(session=None, sessions=dict(kept) | {session.number: session})
    offers = []
    if table.party:
        experience = table.state.game.experience_name.lower()
        offers = [
            Offer("award-experience", _("Award {experience}", experience=experience)),
            Offer("award-luck", _("Award luck")),
        ]
        table.state.say("Each tap by a GM gives every player character 1 point.", tone="aside")
    return record(table, f"{session.title} is over", offers=offers)


def note(table: Table, text: str, *, secret: bool) -> Outcome:
    text = named(text, _("A note"), MAX_NOTE)
    table.state.record(Words(text, table.seat.user, story=True))
    return record(table, "Note", kind="note", secret=secret)


def every_session(campaign: Campaign) -> list[Session]:
    """Newest first."""
    sessions = [*campaign.sessions.values(), *filter(None, [campaign.session])]
    return sorted(sessions, key=lambda session: -session.number)


def find(campaign: Campaign, typed: str) -> Session:
    """The session with this number, name or title. Of two with one name, the newer."""
    sessions = every_session(campaign)
    if not sessions:
        raise Refusal("This campaign has had no session. Leave `session` out for the latest play.")
    for session in sessions:
        number = str(session.number)
        if fold(typed) in (number, f"session {number}", fold(session.name or number)):
            return session
    titles = {session.title: session for session in sessions}
    return titles[pick(typed, titles, "session")]
