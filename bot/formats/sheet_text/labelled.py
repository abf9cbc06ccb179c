"""An entry under a label: one for its list, prose about the list, or one that runs on."""

import re

from bot.formats.sheet_text import ambiguity, arms, prose
from bot.formats.sheet_text.draft import Draft
from bot.formats.sheet_text.meanings import as_item, as_note, as_run_on, as_trait
from bot.formats.sheet_text.outline import Scope
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import is_quoted, keyboard, without_stop
from bot.formats.sheet_text.regrouping import is_factor
from bot.formats.sheet_text.run_ons import run_on
from bot.formats.sheet_text.traits import Rated
from bot.formats.sheet_text.unlabelled import Unlabelled
from bot.formats.sheet_text.vocabulary import TRAITS, Part
from bot.formats.sheet_text.wielding import wielded
from bot.rules.refusal import Refusal
from bot.rules.sheet.guesses import Meaning
from bot.rules.sheet.labels import DEFENSE, GEAR, LUCK, STANCE, Count, Label, Listed, Prose
from bot.rules.sheet.traits import Trait
from bot.rules.text.messages import _, format_signed, shorten
from bot.rules.text.names import fold


class Labelled:
    """A text that is `ours` is an export, whose entries mean only what their labels say."""

    def __init__(self, draft: Draft, unlabelled: Unlabelled, *, ours: bool) -> None:
        self._ours = ours
        self._draft, self._unlabelled = draft, unlabelled
        self._words, self._grammar = draft.words, draft.words.grammar
        self._slashed: set[str] = set()

    def rates_namesake(self, text: str, scope: Scope) -> bool:
        """Read `Stance: +1` or `Luck +1` as a trait, where its sign and its place make it one."""
        traits = self._grammar.traits(text)
        if self._ours or len(traits) != 1 or traits[0].worded or traits[0].literal:
            return False
        [rated] = traits
        label = next((x for x in (STANCE, LUCK) if fold(x.name) == fold(rated.name)), None)
        if label is None or "/" in text or isinstance(scope, Prose):
            return False
        known = fold(rated.name) in self._draft.sheet.traits
        has_sign = re.search(r"[+-][0-9]", keyboard(text)) is not None
        if has_sign and (known or scope in TRAITS or self._unlabelled.foreign):
            self._unlabelled.rate(traits, scope)
            self._draft.remark(
                _(
                    "“{text}” is read as a trait. For the {label} that changes in "
                    'play, put the number in quotes: {label}: "{number}".',
                    text=shorten(text),
                    label=label.name,
                    number=rated.level,
                )
            )
            return True
        if known or has_sign:
            self._draft.remark(
                _(
                    "“{text}” sets the {label} that changes in play. "
                    "For a trait, give its level as a word.",
                    text=shorten(text),
                    label=label.name,
                )
            )
        return False

    def put(self, label: Label, text: str, entry: Phrase, section: Scope, *, plural: bool) -> None:
        if ambiguity.is_home_made_level(label, text, self._grammar):
            raise Refusal(ambiguity.fault_in(entry, Part.SKILLS, self._grammar))
        if label is DEFENSE and self._unlabelled.foreign and arms.ends_in_bonus(text):
            raise Refusal("Defense names a trait. For protection, write it as `Armor: Shell +3`.")
        # A gift has no level, so one that follows it is a trait's. A Power may have its own.
        levelless = isinstance(label, Listed) and label.name != "Power"
        if self.runs_on(label, text, section, certain=plural and levelless):
            return
        if text or not label.many:
            self.add(label, text, entry)

    def add(self, label: Label, text: str, entry: Phrase) -> None:
        """Put on an entry, unless it is prose."""
        single = self._words.labelled(entry.text) and not self._words.is_plural(entry.text)
        stray = not (self._words.labelled(entry.text) or entry.joint) and self._is_stray(
            label, text
        )
        remarked = stray or ambiguity.is_remark(text, label, wary=not single)
        if remarked and not prose.says_nothing(text):
            note = entry.text if self._words.labelled(entry.text) else f"{label.name}s: {text}"
            self._draft.note(note)
            remark = _(
                "“{text}” is kept as a note, not listed under {label}.",
                text=shorten(text),
                label=label.name,
            )
            others = as_item(text, label) if isinstance(label, Listed) else []
            self._draft.guess(text, remark, as_note(note), others)
            return
        if isinstance(label, Listed) and label.rated == "signed":
            if entry.joint and is_factor(entry.text):
                self._unlabelled.keep_damage(entry)
                return
            if self._wields(label, text):
                return
        self._draft.item(label, text)
        self._doubt_bonus(label, text)
        if isinstance(label, Listed) and label.rated == "no" and not single:
            self._doubt_pair(label, without_stop(text))
        if isinstance(label, Listed) and not self._words.labelled(entry.text):
            unrated = label.rated == "no" and label is not GEAR
            if any(trait.worded or unrated for trait in self._grammar.traits(text)):
                for taken in as_item(text, label):
                    remark = _(
                        "“{text}” is listed under {label}, not as a trait.",
                        text=shorten(text),
                        label=label.name,
                    )
                    self.doubt(text, remark, taken)

    def _wields(self, label: Listed, text: str) -> bool:
        """Read `Sword (Great) +3` as a weapon and its skill, unless the sheet rates that skill."""
        if self._ours or not (found := wielded(text, label, self._grammar)):
            return False
        item = arms.with_plain_factor(found.item)
        weapons, described = as_item(item, label), as_item(f"{item} ({found.word})", label)
        if not (weapons and described):
            return False
        [weapon] = weapons[0].features
        skill = self._draft.sheet.traits.get(fold(weapon.name))
        if skill and skill.level != found.level:
            self._draft.item(label, f"{item} ({found.word})")
            self._draft.remark(
                _(
                    "The level in “{text}” only describes the weapon, since {skill} already has "
                    "one.",
                    text=shorten(text),
                    skill=shorten(skill.name),
                )
            )
            return True
        self._draft.item(label, item)
        if not skill:
            self._draft.rate(Rated(weapon.name, found.level), None)
            rated = as_trait(Trait(weapon.name, found.level), self._grammar.ladder)
            both = Meaning(f"{weapons[0].label}; {rated.label}", rated.traits, (weapon,))
            remark = _(
                "“{text}” is read as two entries: {label}.", text=shorten(text), label=both.label
            )
            self._draft.guess(text, remark, both, [*described, rated])
        return True

    def _doubt_pair(self, label: Listed, text: str) -> None:
        """`Gifts: Lucky and Wealthy` may be two."""
        pair = re.fullmatch(r"([A-Z][\w ]{1,40}) and ([A-Z][\w ]{1,40})", text)
        if not (pair and self._unlabelled.foreign):
            return
        each = [meaning for name in pair.groups() for meaning in as_item(name, label)]
        features = tuple(feature for meaning in each for feature in meaning.features)
        two = Meaning("; ".join(meaning.label for meaning in each), features=features)
        for taken in as_item(text, label):
            self._draft.guess(
                text, _("“{text}” is read as one entry.", text=shorten(text)), taken, [two]
            )

    def _doubt_bonus(self, label: Label, text: str) -> None:
        """Say so, if an item has a bonus that will not count."""
        if not isinstance(label, Listed) or is_quoted(text) or not re.search(r"\+[0-9]", text):
            return
        for taken in as_item(arms.with_plain_factor(text), label):
            [item] = taken.features
            if label is GEAR and self._unlabelled.foreign and arms.ends_in_bonus(text):
                remark = _(
                    "“{text}” is listed under Gear, where a bonus does not count.",
                    text=shorten(text),
                )
                others = [way for kind in arms.KINDS for way in as_item(text, kind)]
                self._draft.guess(text, remark, taken, others)
            elif label.rated == "signed" and re.search(r"\+[0-9]", item.detail):
                self._draft.remark(
                    _(
                        "{item} counts as {format_signed}. “{detail}” only describes it.",
                        item=shorten(item.name),
                        format_signed=format_signed(item.rating),
                        detail=shorten(item.detail),
                    )
                )

    def _is_stray(self, label: Label, text: str) -> bool:
        """A line with no level, below entries written `Human/2`, is past the end of their list."""
        if not ambiguity.takes_levels(label) or is_quoted(text):
            return False
        if re.search(r"/ ?[0-9]", text):
            self._slashed.add(label.name)
        leveled = re.search(r"[ /(][+-]?[0-9]\b(?!\])", text) and "=" not in text
        return label.name in self._slashed and not leveled

    def runs_on(self, label: Label | Part, text: str, section: Scope, *, certain: bool) -> bool:
        """Read `Thick coat Endurance: Good` as the label's entry and then a trait."""
        found = run_on(text, self._words, certain=certain)
        if found is None or isinstance(label, Prose):
            return False
        if ambiguity.is_armed(text, label, self._grammar):
            return False
        if not found.rated[0].worded and isinstance(label, Listed) and label.rated != "no":
            return False
        if not isinstance(label, Label):
            self._draft.call(found.front)
        elif found.front:
            self._draft.item(label, found.front)
        first, *rest = found.traits
        count = None if first.worded else self._words.heading(first.name)
        if isinstance(count, Count):
            self._draft.item(count, str(first.level))
            self._unlabelled.rate(rest, section)
            return True
        self._unlabelled.rate(found.traits, section)
        if isinstance(label, Listed) and found.front:
            taken, *others = (
                as_run_on(cut, label, self._grammar.ladder) for cut in (found, *found.other_cuts)
            )
            remark = _(
                "“{text}” is read as two entries: {label}.", text=shorten(text), label=taken.label
            )
            self._draft.guess(text, remark, taken, [*others, *as_item(text, label)])
        return True

    def doubt(self, text: str, remark: str, taken: Meaning) -> None:
        """Say so, if an entry that was `taken` otherwise could have been a trait."""
        for rated in self._grammar.traits(text)[:1]:
            other = as_trait(Trait(rated.name, rated.level), self._grammar.ladder)
            self._draft.guess(text, remark, taken, [other])

    def doubt_trait_after(self, label: Listed, text: str) -> None:
        """The `Helm +1` of `Armor: Mail +3; Helm +1` was read as a trait, and may be armor."""
        if label.rated != "signed" or not re.fullmatch(r"[^:]+ \+[0-9]", text):
            return
        for rated in self._grammar.traits(text)[:1]:
            if not rated.worded and (trait := self._draft.sheet.traits.get(fold(rated.name))):
                remark = _(
                    "“{text}” is read as a trait, not listed under {label}.",
                    text=shorten(text),
                    label=label.name,
                )
                taken = as_trait(trait, self._grammar.ladder)
                self._draft.guess(text, remark, taken, as_item(text, label))

    def is_outdated(self, text: str) -> bool:
        """Whether it is `Starting FP 3`, on a sheet that has given the present number."""
        if not fold(text).startswith("starting "):
            return False
        label = (self._words.labelled(text) or self._words.counted(text) or (None,))[0]
        return isinstance(label, Label) and label.field in self._draft.stated
