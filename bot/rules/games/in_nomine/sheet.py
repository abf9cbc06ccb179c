"""The In Nomine ruleset: its labels and house rules, its rolls, and how its sheet is shown."""

import re
from dataclasses import dataclass, replace
from typing import Self

from bot.rules.dice.roll import Roll
from bot.rules.facts import Event
from bot.rules.games.fudge import sheet as fudge
from bot.rules.games.fudge.costs import POWER
from bot.rules.games.fudge.sheet import FAIR, GOOD, GREAT, MEDIOCRE, POOR
from bot.rules.games.in_nomine import costs, house_rules, labels, limits
from bot.rules.games.in_nomine.book_import import Book
from bot.rules.games.in_nomine.combat import Combatant
from bot.rules.games.in_nomine.forces import (
    ATTRIBUTES,
    CELESTIAL,
    CORPOREAL,
    ETHEREAL,
    REALMS,
    Realm,
)
from bot.rules.games.in_nomine.nature import NatureEvent
from bot.rules.sheet import labels as common
from bot.rules.sheet.common_settings import COMMON
from bot.rules.sheet.conditions import Bond
from bot.rules.sheet.counter_label import COUNTER
from bot.rules.sheet.labels import Label
from bot.rules.sheet.portrait import PORTRAIT
from bot.rules.sheet.private_notes import PRIVATE_NOTES
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Rest
from bot.rules.sheet.wound_track import DEAD, SCRATCH, mended
from bot.rules.text.lines import Gauge, Section
from bot.rules.text.messages import N_, _
from bot.rules.text.names import fold

HASTE = "Ofanite resonance"
"""The condition that holds an Ofanite's bonus until it is used."""
UNAWARE = N_("This takes Symphonic Awareness, which the sheet lacks: the GM may disallow it.")


@dataclass(frozen=True, kw_only=True)
class InNomineSheet(Combatant):
    ruleset = "in-nomine"
    title = "Fudge In Nomine"
    has_essence = True
    turn_powers = (("turn-resonance", "Resonance"), ("turn-song", "Song"))
    dialect = Book
    named_difficulties = {
        "Very Tough": GREAT,
        "Tough": GOOD,
        "Average": FAIR,
        "Easy": MEDIOCRE,
        "Very Easy": POOR,
    }
    settings = (
        *(*fudge.BASICS, fudge.CRITICALS, house_rules.BODY, *fudge.FIGHTING_RULES),
        *(house_rules.ESSENCE_RATE, house_rules.FORCES_BONUS, house_rules.SONG_COST),
        *(house_rules.DISSONANCE, house_rules.SKILL_LEVELS, house_rules.HUMAN_EDGE),
        *(house_rules.CELESTIAL_START, house_rules.EXTRA_GIFTS, *COMMON),
    )
    modifier_rules = Combatant.modifier_rules | {
        "essence": N_(
            "Essence is declared before the dice and is spent even on a failure (IN 3.5)."
        )
    }
    sentences = {
        "plain": {
            NatureEvent.FAVORABLE: N_("Favorable Intervention!"),
            NatureEvent.UNFAVORABLE: N_("Unfavorable Intervention!"),
            NatureEvent.FAVORABLE_DIVINE: N_("Favorable Intervention! A Divine hand is in this."),
            NatureEvent.FAVORABLE_INFERNAL: N_(
                "Favorable Intervention! An Infernal hand is in this."
            ),
            NatureEvent.UNFAVORABLE_DIVINE: N_(
                "Unfavorable Intervention! A Divine hand is in this."
            ),
            NatureEvent.UNFAVORABLE_INFERNAL: N_(
                "Unfavorable Intervention! An Infernal hand is in this."
            ),
            NatureEvent.DISSONANT: N_(
                "{who} takes a note of dissonance, and has Dissonance {number}."
            ),
            NatureEvent.NO_CAPACITY_LEFT: N_(
                "{who} has no Damage Capacity left. Whether they live is your call."
            ),
            NatureEvent.UNCONSCIOUS: N_(
                "{who} is unconscious, and out of the Marches. Choose their new Ethereal Discord."
            ),
            NatureEvent.FORCE_DUE: N_("{who} loses a Force. From which realm?"),
            NatureEvent.NO_FORCE_LEFT: N_("{who} has no Force left. Their fate is your call."),
        },
        "aside": {NatureEvent.UNAWARE: UNAWARE},
    }
    labels = (
        *(
            labels.TYPE,
            labels.CHOIR,
            labels.BAND,
            labels.RESONANCE,
            labels.SUPERIOR,
            labels.WORD,
            labels.GRANTED_FORCES,
        ),
        *(labels.VESSEL, labels.SONG, labels.ATTUNEMENT, labels.DISTINCTION, labels.RITE),
        *(labels.ROLE, labels.SERVANT, labels.ARTIFACT, labels.TALISMAN, labels.RELIC),
        *(
            labels.RELIQUARY,
            labels.GIFT,
            *labels.ADVANTAGES,
            *labels.SHORTHANDS,
            POWER,
            labels.FAULT,
            labels.DISCORD,
        ),
        *(common.WEAPON, common.GUN),
        *(
            common.RANGED,
            common.SHIELD,
            common.ARMOR,
            common.GEAR,
            common.DEFENSE,
            common.STANCE,
            *fudge.SCALES,
        ),
        *(
            common.TRACK,
            COUNTER,
            common.SAVED_ROLL,
            PORTRAIT,
            common.NOTES,
            common.LUCK,
            fudge.EXPERIENCE,
        ),
        *(
            labels.ESSENCE,
            labels.DISSONANCE,
            labels.WEARING,
            fudge.WOUNDS,
            labels.VESSEL_WOUNDS,
        ),
        *(labels.MIND, labels.SOUL, labels.NUMB, labels.MANIFEST, labels.LOCATED),
        *PRIVATE_NOTES,
    )
    template = (
        "Choir: Seraph\nSuperior: Michael\n"
        "Corporeal Forces: {fair}\nEthereal Forces: {mediocre}\n"
        "Celestial Forces: {good}\n"
        "Will: {fair}\nPerception: {great}\nDodge: {fair}\n"
        "Vessel: 2\nSong: Corporeal Healing (2 Gifts)"
    )

    located: str = ""
    """The artifacts sought since sunrise, one to a line."""

    @classmethod
    def other_difficulty(cls, text: str) -> int | None:
        """A check digit can be a target too, and a high one is easy (IN 1.31.2)."""
        if digit := re.fullmatch(r"(?:check digit|cd) ?([0-9]{1,2})", fold(text)):
            return 4 - int(digit[1])
        return super().other_difficulty(text)

    def favors(self, before: Self, rules: Ruleset) -> list[Label]:
        bodies = {fold(name): marks for name, marks in self.spare_vessels.items()}
        earlier = {before.worn: before.wounds} | before.spare_vessels
        gains = {
            fudge.WOUNDS: any(
                mended(m, bodies.get(fold(name), self.wounds)) for name, m in earlier.items()
            ),
            labels.MIND: mended(before.mind, self.mind),
            labels.SOUL: mended(before.soul, self.soul),
            labels.NUMB: self.numb and not before.numb,
            labels.MANIFEST: self.manifest and not before.manifest,
            labels.LOCATED: not self.located.startswith(before.located),
            labels.WEARING: fold(before.worn) in bodies,
            labels.GRANTED_FORCES: self.granted_forces > before.granted_forces,
            labels.ESSENCE: self.essence > before.essence,
            labels.DISSONANCE: self.dissonance < before.dissonance,
        }
        shared = [label for label in super().favors(before, rules) if label not in gains]
        return shared + [label for label, gained in gains.items() if gained]

    def rested(self, time: Rest, count: int, rules: Ruleset) -> Self:
        sheet = super().rested(time, count, rules)
        return sheet if time == "minutes" else replace(sheet, located="")

    def bond_after_rest(self, bond: Bond, time: Rest) -> Bond:
        """A host who had noticed a Shedite forgets it overnight (IN 2.62)."""
        return replace(bond, alert=False) if bond.alert and time != "minutes" else bond

    def advanced(self, trait: str, rules: Ruleset) -> Self:
        return costs.advanced(self, trait, rules)

    # Rolling

    def omen(self, critical: int, rules: Ruleset, *, outward: bool) -> str:
        if not rules[fudge.CRITICALS]:
            return ""
        omen = _("Favorable Intervention!") if critical > 0 else _("Unfavorable Intervention!")
        if outward or not self.side:
            return omen
        divine = (self.side == "Divine") == (critical > 0)
        return _(
            "{omen} {value} hand is in this.",
            omen=omen,
            value="A Divine" if divine else "An Infernal",
        )

    def find_omen(self, critical: int, rules: Ruleset, *, outward: bool) -> Event | None:
        if not rules[fudge.CRITICALS]:
            return None
        if outward or not self.side:
            return NatureEvent.FAVORABLE if critical > 0 else NatureEvent.UNFAVORABLE
        divine = self.side == "Divine"
        if critical > 0:
            return NatureEvent.FAVORABLE_DIVINE if divine else NatureEvent.FAVORABLE_INFERNAL
        return NatureEvent.UNFAVORABLE_INFERNAL if divine else NatureEvent.UNFAVORABLE_DIVINE

    def find_remarks(self, roll: Roll) -> list[Event]:
        return [NatureEvent.UNAWARE] if roll.drawing_on("essence") and not self.aware else []

    def remarks(self, roll: Roll) -> list[str]:
        return [UNAWARE] if roll.drawing_on("essence") and not self.aware else []

    def after(self, roll: Roll, *, failed: bool) -> Self:
        """An Ofanite who botches a hastened Agility roll takes dissonance (IN 2.61)."""
        hastened = any(m.name == HASTE and m.source != "stated" for m in roll.modifiers)
        agile = "agility" in (fold(roll.trait), fold(roll.basis))
        botched = roll.critical < 0 or (failed and roll.result <= POOR)
        return self.dissonant(1) if hastened and agile and roll.faces and botched else self

    # Describing

    def powers(self) -> dict[str, str]:
        powers = {"resonate": "Resonance"} if self.order else {}
        relics = map(labels.song_in, self.having(labels.RELIC.name))
        if self.having(labels.SONG.name) or any(relics):
            powers["songs"] = "Songs"
        return powers

    def _capacity_text(self, realm: Realm, rules: Ruleset) -> str:
        capacity, ladder, terms = self.capacity(realm), rules.ladder, []
        title = "Damage" if realm is CORPOREAL else realm.name.capitalize()
        if capacity.level != capacity.full:
            terms.append(f"of {ladder.name(capacity.full)}")
        if scratches := capacity.marks.count(0) % 3:
            name = self.track(rules)[0].name
            terms.append(f"{'Scratches' if name == SCRATCH.name else name} {scratches} of 3")
        if realm is ETHEREAL and self.numb:
            terms.append("beyond harm until half healed")
        text = f"{title} capacity {ladder.name(capacity.level)}"
        return f"{text} ({', '.join(terms)})" if terms else text

    def drawn_track(self, rules: Ruleset, *, brief: bool = False) -> str:
        if self.has_boxes(CORPOREAL, rules):
            return super().drawn_track(rules, brief=brief)
        if DEAD in self.wounds:
            return self.track(rules).drawn((DEAD,), brief=True)
        return "" if brief and not self.wounds else self._capacity_text(CORPOREAL, rules)

    def wound_gauge(self, rules: Ruleset) -> Gauge:
        """Open boxes would give an NPC's vessel away, so players see only the marked ones.

        Of a capacity they see neither the loss nor the penalty, which would give its Forces away.
        """
        gauge = super().wound_gauge(rules)
        track = self.track(rules)
        marked = [f"{track[r].name} {'■' * self.wounds.count(r)}" for r in sorted(set(self.wounds))]
        if self.wounds and not self.has_boxes(CORPOREAL, rules):
            marked = [self.drawn_track(rules) if DEAD in self.wounds else "Wounded"]
        seen = self
        if self.conceals_penalty(rules) and self.can_act(rules):
            boxes = self.wounds if self.has_boxes(CORPOREAL, rules) else ()
            seen = replace(self, wounds=boxes, mind=(), soul=())
        outward = " · ".join(filter(None, [*marked, seen.hindrance(rules)])) or "Unhurt"
        worn = f"{self.worn}: " if self.spare_vessels else ""
        return Gauge("wounds", worn + gauge.text, worn + gauge.brief, outward, outward, wide=True)

    def gauges(self, rules: Ruleset) -> list[Gauge]:
        track, *pools = super().gauges(rules)
        essence, dissonance = (
            f"Essence {self.essence}/{self.essence_cap}",
            f"Dissonance {self.dissonance}",
        )
        mind, soul = self._capacity_text(ETHEREAL, rules), self._capacity_text(CELESTIAL, rules)
        names = self.track(rules)
        form = "In celestial form" if self.manifest else ""
        spares = " · ".join(
            f"{n} waits {', '.join(names[r].name for r in m) or 'unhurt'}"
            for n, m in self.spare_vessels.items()
        )
        return [
            track,
            Gauge("spare vessels", spares, "", wide=True),
            Gauge("celestial form", form, form, wide=True),
            Gauge("essence", essence, essence),
            Gauge(
                "dissonance",
                dissonance,
                dissonance if self.dissonance > 0 or not self.kind.human else "",
                empty=not self.dissonance,
            ),
            *pools,
            Gauge("mind", mind, mind * bool(self.mind), wide=True),
            Gauge("soul", soul, soul * bool(self.soul), wide=True),
        ]

    def trait_sections(self, rules: Ruleset) -> list[Section]:
        realms = [
            Section(
                "",
                tuple(
                    self.spelled(self.trait(name, rules), rules)
                    for name in (realm.force, *realm.pair)
                ),
            )
            for realm in REALMS.values()
        ]
        names = (name for name in self.trait_names(rules) if name not in ATTRIBUTES)
        skills = Section(
            _("Skills"), tuple(self.spelled(self.trait(name, rules), rules) for name in names)
        )
        burdens = (f"{burden} 3" for burden in self.kind.burdens)
        package = (*self.kind.package, *burdens) if self.kind.human else ()
        return [*realms, skills, Section(_("By nature"), package)]

    def sections(self, rules: Ruleset) -> list[Section]:
        return super(InNomineSheet, replace(self, being=self.kind.name)).sections(rules)

    def warnings(self, rules: Ruleset) -> list[str]:
        return limits.broken(self, rules) + costs.bill(self, rules).warnings()

    def audit(self, rules: Ruleset) -> list[Section]:
        return costs.bill(self, rules).sections()
