"""Wounds, healing and rest."""

from bot.features.combat.lapsing import withdraw_challenges
from bot.features.perform import perform
from bot.features.record import Outcome, record
from bot.features.rolls.terms import realm_of
from bot.features.targets import named_crowds, tended, titled
from bot.features.wounds.healing import is_dead, say_unmended, treated
from bot.rules.actions.damage import Harm
from bot.rules.refusal import within
from bot.rules.sheet.ladder import MAX_LEVEL
from bot.rules.sheet.mending import Mending
from bot.rules.sheet.sheet import Rest
from bot.rules.text.messages import _, counted
from bot.rules.text.names import pick
from bot.table.table import Table

MAX_WEEKS = 520

RESTS: dict[str, Rest] = {"minutes": "minutes", "days": "days", "weeks": "weeks"}


def wound(table: Table, target: str, damage: str, realm: str | None) -> Outcome:
    """A wound's name is read on each victim's own track."""
    victims = named_crowds(table, target, own=True)
    tracks = [victim.sheet.track(table.rules) for victim in victims]
    (first, amount), *others = (
        (victim.number, track.read(damage)) for victim, track in zip(victims, tracks, strict=True)
    )
    realm, fatal = realm_of(table, realm), tracks[0].kills(damage)
    if fatal and realm != table.state.game.realms[0]:
        table.state.say(f"Only a body dies, so this counts as {realm} damage.", tone="aside")
        fatal = False
    harm = Harm(victim=first, damage=amount, others=tuple(others), fatal=fatal, realm=realm)
    return perform(table, harm)


def heal(table: Table, target: str, levels: int | None, realm: str | None) -> Outcome:
    table.require_gm(_("Only a GM can heal."))
    patients, realm = named_crowds(table, target), realm_of(table, realm)
    levels = within(1 if levels is None else levels, 1, MAX_LEVEL, "`levels`")
    mending, extent = Mending(levels, realm), counted(levels, "level")
    table.state.explain(table.rules.worded(table.state.game.healing_rule))
    if healed := treated(table, patients, mending):
        title = titled(
            table, healed, f"{{}} is treated for {extent}", f"{{}} are treated for {extent}"
        )
    else:
        title = titled(table, patients, "{} is not healed", "{} are not healed")
    return record(table, title, about=[each.number for each in patients], mending=mending)


def _loosen_holds(table: Table, resting: set[int], span: Rest) -> None:
    for holder in table.visible:
        for bond in holder.bonds.values():
            if bond.other in resting and (now := holder.sheet.bond_after_rest(bond, span)) != bond:
                table.state.bind(holder.number, now)


def rest(table: Table, time: str, count: int | None, target: str | None) -> Outcome:
    table.require_gm(_("Only a GM can let time pass."))
    span = RESTS[pick(time, RESTS, "length of rest")]
    count = within(1 if count is None else count, 1, MAX_WEEKS, "`count`")
    # Time must not raise the fallen NPCs that a GM has merely left lying.
    everyone = [c for c in table.here if not c.npc or c.sheet.can_act(table.rules)]
    resting = named_crowds(table, target) if target else everyone
    mending = Mending(count, rest=span)
    present = {character.number for character in resting}
    withdraw_challenges(table, lambda challenge: not present.isdisjoint(challenge.action.parties))
    for character in map(table.state.__getitem__, [each.number for each in resting]):
        table.state.update(character.number, mending.applied(character.sheet, table.rules))
        passing = (
            c for c in character.conditions.values() if c.lasts == "rest" or c.ends_with_fight
        )
        table.state.relieve(character.number, *passing)
    _loosen_holds(table, present, span)
    length = {"minutes": "ten minutes", "days": "a few days", "weeks": counted(count, "week")}[span]
    if count > 1 and span != "weeks":
        ignored = _(
            "A count is only for `/rest time:weeks`, so this is {length} once.", length=length
        )
        table.state.say(ignored, tone="aside")
    if not target:
        say_unmended(table, [character for character in resting if not character.npc])
        title = "Everyone in this scene rests for {}" if table.scene else "Everyone rests for {}"
        return record(table, title.format(length), mending=mending)
    say_unmended(table, resting)
    living, title = [character for character in resting if not is_dead(character)], "Nobody rests"
    if living:
        title = titled(table, living, f"{{}} rests for {length}", f"{{}} rest for {length}")
    return tended(table, title, resting, mending)
