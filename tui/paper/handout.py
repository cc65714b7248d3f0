"""Turns lessons, labs and exercises into the parts of a handout."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from coursekit.authoring.labs import Challenge, Choice, Control, Interactive, LabState, TextBox
from coursekit.authoring.markup import (
    Block,
    Code,
    Formula,
    Picture,
    Prose,
    Question,
    Step,
    question_in,
    read_blocks,
)
from coursekit.course.contents import OWN_DATA, Item, Kind, Lesson
from coursekit.course.exercise import all_exercises
from coursekit.course.glossary import terms_of
from coursekit.course.source import blaming
from coursekit.i18n import _, language
from tui.paper import controls
from tui.paper.parts import LETTERS, Answer, Asked, Drawing, Heading, Note, Part
from tui.render.wording import kind_name, lesson_name

_MOST_DRAWN = 4
"""A choice among so few is drawn for each option."""


@dataclass
class Handout:
    has_answers: bool = False
    names_keys: bool = False
    """Whether to say how `--set` moves each control, which is no use on paper."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """As they were typed, by the control's key."""
    keys_met: set[str] = field(default_factory=set)

    def parts(self, item: Item) -> list[Part]:
        write = {Kind.LESSON: self._lesson, Kind.LAB: self._lab, Kind.EXERCISE: self._exercise}
        summary = [Note(item.summary)] if item.summary else []
        heading = Heading(1, title_of(item), is_lesson=item.kind is Kind.LESSON)
        return [heading, *summary, *write[item.kind](item)]

    def _lesson(self, item: Item) -> Iterator[Part]:
        """What follows a question may give it away, so it comes after the answer, or last."""
        lesson, put_off = item.lesson, list[Part]()
        for position, step in enumerate(lesson.steps, 1):
            number = f"{lesson.number}.{position}" if lesson.number else f"{position}."
            optional = f" ({_('optional')})" if step.is_optional else ""
            yield Heading(2, f"{number} {step.title}{optional}")
            blocks, rest = lesson.read(step), []
            if not self.has_answers and (question := question_in(blocks)):
                end = blocks.index(question) + 1
                blocks, rest = blocks[:end], blocks[end:]
            yield from self._blocks(lesson, step, blocks)
            if rest:
                yield Note(_("Once you have answered, this step goes on at the lesson's end."))
                put_off.append(Heading(3, f"{number} {step.title}"))
                put_off += self._blocks(lesson, step, rest)
        if put_off:
            yield from (Heading(2, _("After you have answered")), *put_off)
        if terms := terms_of(lesson, language()):
            yield Heading(2, _("Glossary"))
        for term in terms:
            yield Prose(f"**{term.name}**: {term.text}")
            if term.formula:
                yield Formula(term.formula)

    def _blocks(self, lesson: Lesson, step: Step, blocks: list[Block]) -> Iterator[Part]:
        for block in blocks:
            if isinstance(block, Picture):
                yield from self._picture(lesson, block.name)
            elif isinstance(block, Question):
                order = block.order(f"{lesson.id}/{step.id}")
                options = [] if block.is_numeric else [block.options[n].text for n in order]
                yield Asked(block.prompt, options)
                if self.has_answers:
                    yield Answer(list(_explanations(block, order)))
            else:
                yield block

    def _picture(self, lesson: Lesson, name: str) -> list[Part]:
        picture = lesson.picture(name)
        if not isinstance(picture, Interactive):
            return [Drawing(picture)]
        control, typed = picture.control, self.settings.get(picture.control.key)
        self.keys_met.add(control.key)
        drawn, listed = [control.default], controls.samples(control)
        if typed is not None:
            drawn, listed = [float(controls.setting_of(control, typed))], []
        elif isinstance(control, Choice) and len(listed) <= _MOST_DRAWN:
            drawn, listed = listed, []
        with blaming(lesson.folder.path / "figures.py"):
            views = {value: picture.view(value) for value in {*drawn, *listed}}
        said = {value: f"{controls.shown(control, value)}. {views[value][1]}" for value in views}
        parts: list[Part] = [Drawing(views[value][0], said[value]) for value in drawn]
        if others := [said[value] for value in listed if value not in drawn]:
            parts.append(Note(_("At other settings:"), others))
        if self.names_keys and len(drawn) == 1:
            words = _("To move it, add --set {key}=VALUE, where the value is {range}.")
            parts.append(Note(words.format(key=control.key, range=controls.range_of(control))))
        return parts

    def _lab(self, item: Item) -> list[Part]:
        if item.id == OWN_DATA:
            words = _("This lab studies a table of your own. For its report as text, run:")
            return [Note(words), Prose(f"`clasifica evaluate {_('FILE')} --label {_('COLUMN')}`")]
        state = LabState(item.make_lab())
        for key, typed in self.settings.items():
            if control := next((c for c in state.controls if c.key == key), None):
                value = controls.setting_of(control, typed)
                with blaming(item.folder.path / "lab.py"):
                    state.set(key, value)
        self.keys_met |= state.settings.keys()
        with blaming(item.folder.path / "lab.py"):
            return [*self._lab_state(item, state), *self._challenges(state)]

    def _lab_state(self, item: Item, state: LabState) -> Iterator[Part]:
        yield Note(_("Controls:"), [self._control(control, state) for control in state.controls])
        if self.names_keys:
            words = _("To move them, and see which challenges are met:")
            yield Prose(f"{words} `clasifica print {item.name} --set {_('NAME=VALUE')}`")
        yield _drawing_of(state)
        first = state.controls[0] if state.controls else None
        if first and not isinstance(first, TextBox) and not self.settings:
            moved, said = LabState(state.lab), []
            for value in controls.samples(first):
                moved.set(first.key, value)
                said.append(f"{controls.shown(first, value)}. {moved.view().sentence}")
            yield Note(_("At other settings:"), said)

    def _control(self, control: Control, state: LabState) -> str:
        now = controls.shown(control, state.settings[control.key])
        if not self.names_keys:
            return f"{now} ({controls.range_of(control)})"
        words = _("{setting}. Its name is {key}, and it is {range}.")
        return words.format(setting=now, key=control.key, range=controls.range_of(control))

    def _challenges(self, state: LabState) -> Iterator[Part]:
        for number, challenge in enumerate(state.lab.challenges(), 1):
            yield Heading(2, _("Challenge {count}").format(count=number))
            yield Note(challenge.task)
            if self.settings and challenge.is_met(state.settings):
                yield Note(_("These settings meet it.") + " " + challenge.takeaway)
            elif self.settings:
                yield Note(_("These settings do not meet it."))
            elif challenge.hints:
                yield Note(_("Hints:"), challenge.hints)
            if self.has_answers:
                yield Answer(_way_to_meet(challenge, LabState(state.lab)))

    def _exercise(self, item: Item) -> Iterator[Part]:
        text, file = all_exercises()[item.id].text, item.name.replace("-", "_") + ".py"
        yield from (b for b in read_blocks(text.task) if not isinstance(b, Picture | Question))
        yield Heading(2, _("Your code"))
        words = _("Save this as `{file}`, complete it, and run `clasifica check {id} {file}`.")
        yield Prose(words.format(file=file, id=item.name))
        yield Code(text.starter.rstrip())
        if text.hints:
            yield Heading(2, _("Hints"))
            yield Prose(_as_list(text.hints, "1."))
        if self.has_answers:
            yield Heading(2, _("Solution"))
            yield Answer([*([Prose(text.why)] if text.why else []), Code(text.solution.rstrip())])


def title_of(item: Item) -> str:
    if item.kind is not Kind.LESSON:
        return f"{kind_name(item.kind)}: {item.title}"
    if item.lesson.number:
        return f"{kind_name(item.kind)} {item.lesson.number}: {item.title}"
    return lesson_name(item.lesson)


def _explanations(question: Question, order: list[int]) -> Iterator[Part]:
    wrong = []
    for place, option in enumerate(question.options[n] for n in order):
        name = option.text if question.is_numeric else f"{LETTERS[place]})"
        if option.correct:
            lead = _("It is {number}.") if question.is_numeric else _("The answer is {number}.")
            yield Prose(f"**{lead.format(number=name)}** {option.explanation}")
        elif option.explanation:
            wrong.append(f"{_('Not {number}.').format(number=name)} {option.explanation}")
    if wrong:
        yield Prose(_as_list(wrong, "-"))


def _as_list(items: Iterable[str], bullet: str) -> str:
    indent = " " * (len(bullet) + 1)
    return "\n".join(f"{bullet} " + item.strip().replace("\n", f"\n{indent}") for item in items)


def _drawing_of(state: LabState) -> Drawing:
    view = state.view()
    return Drawing([*view.panel, *([table] for table in view.tables)], view.sentence)


def _way_to_meet(challenge: Challenge, state: LabState) -> list[Part]:
    moves = []
    for key, value in challenge.solution.items():
        state.set(key, value)
        moves.append(controls.shown(next(c for c in state.controls if c.key == key), value))
    way = _("One way: {settings}.").format(settings=", ".join(moves))
    return [Note(f"{way} {state.view().sentence}"), Note(challenge.takeaway)]
