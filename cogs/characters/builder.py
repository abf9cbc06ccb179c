"""The builder's one card: a step of the draft, what is left to spend, and the way on."""

from collections.abc import Awaitable, Callable

from bot.features.characters import proposals, ready_made
from bot.features.characters.building import REVIEW, Workbench
from bot.features.characters.description import format_warnings, list_sections
from bot.rules.games.making.picks import CharacterDraft
from bot.rules.games.making.steps import Dial, OneOf, Several, Step
from bot.rules.refusal import Refusal
from bot.rules.text.lines import Line, Section
from bot.rules.text.messages import N_, _
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.cog import Cog, button, command
from bot.ui.drawing.card import Card, Menu
from bot.ui.drawing.picker import key_of, named_by, picker
from bot.ui.forms import Filled, Form, text_field, text_in
from bot.ui.host import Interaction, Press
from bot.ui.jobs import compute
from bot.ui.sending.reply import replace_pressed, send
from cogs.results import post


def _hash_draft(draft: CharacterDraft) -> int:
    """Return what Save holds, so that an older card never saves a draft that it does not show."""
    return key_of(repr((draft.name, draft.picks)))


def _find_typed_questions(step: Step) -> dict[str, OneOf | Several]:
    return {q.topic: q for q in step.questions if not isinstance(q, Dial) and q.typed}


def _draw_step(bench: Workbench, *, resumed: bool = False) -> Card:
    draft, steps, step = bench.draft, bench.steps, bench.step
    place = steps.index(step)
    lines = [Line(remark) for remark in bench.remarks]
    lines.append(Line("", _("Left to spend"), bench.builder.left(draft.picks)))
    offers = [Offer("build-step", _("Back"), key_of(steps[place - 1].title))] if place else []
    if step is REVIEW:
        lines += _describe_draft(bench)
        offers += _offer_save(draft)
        jumps = (Offer("build-step", each.label, key_of(each.title)) for each in steps[:-1])
        menus = [Menu(_("Change something"), tuple(jumps))]
    else:
        lines += [*map(Line, step.standing), *_list_choices(draft, step)]
        lines.append(Line(step.advice, tone="aside"))
        offers.append(Offer("build-step", _("Next"), key_of(steps[place + 1].title), primary=True))
        menus = _offer_choices(bench)
        if not menus:
            lines.append(Line(_("Your choices so far leave no room for any of these.")))
        if not draft.picks and place == 0:
            lines += _greet_newcomer(bench)
    if step is not REVIEW or not bench.complete:
        offers.append(Offer("build-fill", _("Fill in the rest")))
    offers += [
        Offer("build-type", question.typed, key_of(step.title), key_of(topic))
        for topic, question in _find_typed_questions(step).items()
    ]
    if place == 0 and ready_made.list_offered(bench.table):
        offers.append(ready_made.offer_ready_made())
    if (draft.picks or draft.name) and (resumed or step is REVIEW):
        offers.append(Offer("build-doubt", _("Start over")))
    footer = _("Step {place} of {count}", place=place + 1, count=len(steps))
    if place == 0:
        footer = " · ".join([footer, _("Your draft is kept if you leave")])
    title = ": ".join([draft.name or _("New character"), step.label])
    return Card(title, lines, offers, bench.table.opened.id, footer=footer, menus=menus)


def _draw_start_over(bench: Workbench) -> Card:
    keep = Offer("build-step", _("Keep it"), key_of(bench.step.title), primary=True)
    offers = [keep, Offer("build-anew", _("Throw it away"))]
    loss = Line(_("This throws away every choice in your draft."))
    return Card(_("Start over?"), [loss], offers, bench.table.opened.id)


def _greet_newcomer(bench: Workbench) -> list[Line]:
    """Return lines for someone who has never played."""
    ladder = bench.table.rules.ladder
    levels = ", ".join(map(ladder.name, range(ladder.lowest, ladder.highest + 1)))
    return [
        Line(_("From worst to best, the levels are {levels}.", levels=levels), tone="aside"),
        Line(
            _("In a hurry?"),
            _("Fill in the rest"),
            _("chooses for you, at any step."),
            tone="aside",
        ),
    ]


def _list_choices(draft: CharacterDraft, step: Step) -> list[Line]:
    """A menu of one choice shows its own, so only the lists need spelling out."""
    sections = (
        Section(q.heading, tuple(q.spell_out(p) for p in draft.picks if p.topic == q.topic))
        for q in step.questions
        if isinstance(q, Several)
    )
    return list_sections(sections)


def _offer_choices(bench: Workbench) -> list[Menu]:
    step = key_of(bench.step.title)
    turn = Offer("build-step", "", step, bench.draft.page)
    menus = []
    for each in bench.chooser.lists():
        offers = [Offer("build-pick", o.label, step, key_of(o.key)) for o in each.options]
        pairs = zip(offers, each.options, strict=True)
        chosen = next((offer for offer, option in pairs if option.chosen), None)
        # The choice must show even when it is on another page of the menu.
        menus.append(picker(chosen.label if chosen else each.prompt, offers, turn, chosen))
    return menus


def _describe_draft(bench: Workbench) -> list[Line]:
    sheet, rules = bench.sheet, bench.table.rules
    lines = list_sections(sheet.sections(rules)) + format_warnings(sheet.warnings(rules))
    lines += [Line(_("Not chosen yet: {title}.", title=title)) for title in bench.unanswered]
    if not bench.draft.name:
        lines.append(Line(_("Save asks for your character's name."), tone="aside"))
    if proposals.needs_approval(bench.table):
        lines.append(Line(_("Save sends this to the GM for approval."), tone="aside"))
    return lines


def _offer_save(draft: CharacterDraft) -> list[Offer]:
    if not draft.name:
        return [Offer("build-finish", _("Save"), _hash_draft(draft), primary=True)]
    save = Offer("build-save", _("Save"), _hash_draft(draft), primary=True)
    return [save, Offer("build-name", _("Rename…"))]


MOVED_ON = N_("The draft has changed since that card was drawn. This is how it stands.")


def _turn_to(bench: Workbench, step: int, page: int | None = None) -> bool:
    """Open the step that a card showed, unless the draft has since lost it."""
    for title in (each.title for each in bench.steps if key_of(each.title) == step):
        bench.go_to(title, bench.draft.page if page is None else page)
        return True
    bench.remarks.append(_(MOVED_ON))
    return False


def _make_name_form(name: str, submit: Callable[[Interaction, Filled], Awaitable[None]]) -> Form:
    return Form(_("Your character"), [text_field("name", _("Name"), name, required=True)], submit)


class CharacterBuilder(Cog):
    async def _work(
        self,
        interaction: Interaction,
        change: Callable[[Workbench], object],
        *,
        opens: bool = False,
    ) -> None:
        """Change the draft and draw it. Each option is tried on a sheet, so it takes a thread."""

        def draw(table: Table) -> Card:
            bench = Workbench(table)
            change(bench)
            return _draw_step(bench, resumed=opens)

        async with self.bot.open_table(interaction) as table:
            card = await compute(interaction, draw, table)
        await (send if opens else replace_pressed)(interaction, card)

    @command("character build", name="The character's name; you can also give it at the end")
    async def build(self, interaction: Interaction, name: str | None = None) -> None:
        """Make a character by tapping, or go on with your draft."""

        def begin(bench: Workbench) -> None:
            if name:
                bench.rename(name)

        await self._work(interaction, begin, opens=True)

    @button("build")
    async def open(self, interaction: Interaction, press: Press) -> None:
        await self._work(interaction, lambda bench: None, opens=True)

    @button("build-step")
    async def turn(self, interaction: Interaction, press: Press) -> None:
        await self._work(interaction, lambda bench: _turn_to(bench, press.number, press.detail))

    @button("build-pick")
    async def pick(self, interaction: Interaction, press: Press) -> None:
        def choose(bench: Workbench) -> None:
            if _turn_to(bench, press.number):
                options = {key_of(o.key): o for each in bench.chooser.lists() for o in each.options}
                if press.detail in options:
                    bench.choose(options[press.detail])
                else:
                    bench.remarks.append(_(MOVED_ON))

        await self._work(interaction, choose)

    @button("build-fill")
    async def fill(self, interaction: Interaction, press: Press) -> None:
        await self._work(interaction, Workbench.fill)

    @button("build-doubt")
    async def ask_first(self, interaction: Interaction, press: Press) -> None:
        bench = await compute(interaction, Workbench, await self.bot.peek_table(interaction))
        await replace_pressed(interaction, _draw_start_over(bench))

    @button("build-anew")
    async def start_over(self, interaction: Interaction, press: Press) -> None:
        await self._work(interaction, Workbench.start_over)

    @button("build-type")
    async def type_in(self, interaction: Interaction, press: Press) -> None:
        bench = await compute(interaction, Workbench, await self.bot.peek_table(interaction))
        steps = {step.title: step for step in bench.steps}
        questions = _find_typed_questions(steps[named_by(press.number, steps)])
        question = questions[named_by(press.detail, questions)]

        async def submit(interaction: Interaction, filled: Filled) -> None:
            def add(bench: Workbench) -> None:
                if _turn_to(bench, press.number):
                    bench.type_in(question, text_in(filled, "text") or "")

            await self._work(interaction, add)

        label = question.typed.rstrip("…")
        field = text_field("text", label, hint=question.example, required=True)
        await Form(label, [field], submit).show(interaction)

    @button("build-name")
    async def name(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        draft = table.opened.drafts.get(table.seat.user)

        async def submit(interaction: Interaction, filled: Filled) -> None:
            def rename(bench: Workbench) -> None:
                bench.rename(text_in(filled, "name") or "")
                bench.go_to(REVIEW.title)

            await self._work(interaction, rename)

        await _make_name_form(draft.name if draft else "", submit).show(interaction)

    @button("build-finish")
    async def name_and_save(self, interaction: Interaction, press: Press) -> None:
        async def submit(interaction: Interaction, filled: Filled) -> None:
            await self._save(interaction, press.number, text_in(filled, "name") or "")

        await _make_name_form("", submit).show(interaction)

    @button("build-save")
    async def save(self, interaction: Interaction, press: Press) -> None:
        await self._save(interaction, press.number)

    async def _save(self, interaction: Interaction, version: int, name: str | None = None) -> None:
        """A card that no longer shows the draft is redrawn instead."""
        async with self.bot.open_table(interaction) as table:
            bench = await compute(interaction, Workbench, table)
            if not bench.stored:
                raise Refusal("That draft is saved or gone. `/character build` starts another.")
            shown = _hash_draft(bench.draft) == version
            if name is not None:
                bench.rename(name)
            outcome = bench.save() if shown else None
            if outcome is None:
                bench.remarks.append(_(MOVED_ON))
                bench.go_to(REVIEW.title)
        if outcome is None:
            await replace_pressed(interaction, await compute(interaction, _draw_step, bench))
        else:
            await post(interaction, outcome, retire=True)
