"""The words for sessions, notes and awards."""

from collections.abc import Iterator

from bot.features.sessions.sessions import SessionEvent
from bot.rules.facts import Happened
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, ngettext, plural
from bot.table.campaign import Session
from bot.table.entry import Offer
from bot.table.presenters import View, name_subjects, presents, sentences

sentences(
    "plain",
    {
        SessionEvent.NOTE: N_("Note"),
        SessionEvent.GAINS_LUCK: plural(
            "{who} gains {count} luck point", "{who} gains {count} luck points"
        ),
    },
)
sentences(
    "aside",
    {SessionEvent.HOW_TO_NOTE: N_("`/note` adds a line to its story, and `/recap` sums it up.")},
)


@presents(SessionEvent.BEGINS, SessionEvent.ENDS)
def _present_session(fact: Happened, view: View) -> Iterator[Line]:
    title = Session(number=fact.number, name="".join(fact.things), first=0).title
    begins = fact.event == SessionEvent.BEGINS.key
    yield Line(
        _("{session} begins", session=title) if begins else _("{session} is over", session=title)
    )


@presents(SessionEvent.GAINS_EXPERIENCE)
def _present_experience(fact: Happened, view: View) -> Iterator[Line]:
    message = view.campaign.game.experience_gain
    yield Line(ngettext(*message, fact.number, who=name_subjects(fact, view)))


@presents(SessionEvent.AWARDS_OFFERED)
def _offer_awards(fact: Happened, view: View) -> Iterator[Line | Offer]:
    yield Line(_("Each tap by a GM gives every player character 1 point."), tone="aside")
    yield Offer("award-experience", _(view.campaign.game.experience_award))
    yield Offer("award-luck", _("Award luck"))
