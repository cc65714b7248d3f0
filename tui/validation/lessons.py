"""The checks of a lesson: its steps, their translations and its glossary."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from classroom.learner.reading import Reading
from classroom.learner.record import Record
from coursekit.authoring.labs import Interactive
from coursekit.authoring.markup import (
    FIGURE,
    Block,
    Code,
    Formula,
    Output,
    Picture,
    Prose,
    Question,
    Step,
)
from coursekit.course.contents import Lesson
from coursekit.course.glossary import terms_of
from coursekit.course.source import CourseError, blaming, line_of, read_text
from coursekit.course.steps import steps_in, steps_of
from coursekit.grading.attempt import Attempt
from coursekit.grading.verdict import Status
from coursekit.i18n import SOURCE_LANGUAGE, _, language
from coursekit.sandbox.client import Sandbox
from tui.render import typeset
from tui.validation.labs import ends_of, panel_fits
from tui.validation.text import (
    ROOM,
    formula_faults,
    give_each_answer,
    link_faults,
    size_faults,
    too_wide,
)
from tui.widgets.step import lay_out_step

_CODE_WIDTH = 75


def lesson_problems(lesson: Lesson, sandbox: Sandbox) -> Iterator[CourseError]:
    with tempfile.TemporaryDirectory() as home, closing(Record(Path(home))) as record:
        reading = Reading(lesson, record)
        for position, step in enumerate(lesson.steps):
            try:
                blocks = lesson.read(step)
            except CourseError as error:
                yield error
                continue
            yield from _block_problems(step, blocks, sandbox)
            reading.go_to(position)
            yield from (_at(step, fault) for fault in _layout_faults(reading) if fault)
            try:
                faults = dict.fromkeys(_control_faults(reading))
                yield from (_at(step, fault, "```plot") for fault in faults)
            except CourseError as error:
                yield error


def _at(step: Step, message: str, near: str = "") -> CourseError:
    lines_before = step.source.count("\n", 0, max(step.source.find(near), 0))
    return CourseError(step.path, step.line + lines_before, message)


def _layout_faults(reading: Reading) -> Iterator[str]:
    """What an answer reveals may scroll, but only downwards."""
    yield from size_faults(lay_out_step(reading, ROOM).lines, ROOM.height)
    for fault in give_each_answer(reading):
        yield fault
        yield from size_faults(lay_out_step(reading, ROOM).lines, None)


def _control_faults(reading: Reading) -> Iterator[str]:
    lesson = reading.lesson
    pictures = [lesson.picture(b.name) for b in reading.all_blocks if isinstance(b, Picture)]
    interactive = [picture for picture in pictures if isinstance(picture, Interactive)]
    if len(interactive) > 1:
        yield _("A step can have one picture with a control at most.")
    elif interactive and (placed := lay_out_step(reading, ROOM).control):
        for value in ends_of(placed.control):
            with blaming(lesson.folder.path / "figures.py"):
                panel, sentence = interactive[0].view(value)
            if len(typeset.plain(sentence, ROOM.width)) > 1:
                yield _("This takes more than one line: {text}").format(text=sentence)
            if re.search(r"\b(nan|inf)\b", sentence):
                yield _("A figure is shown as nan or inf.")
            if not panel_fits(panel, placed.panel_size):
                yield _("The plots do not fit 80x24.")


def _block_problems(step: Step, blocks: list[Block], sandbox: Sandbox) -> Iterator[CourseError]:
    if max(Counter(map(type, blocks))[kind] for kind in (Question, Code)) > 1:
        yield _at(step, _("A step can have one question and one `python` block at most."))
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Formula):
            yield from (_at(step, fault, block.tex[:12]) for fault in formula_faults(block.tex))
        elif isinstance(block, Code):
            yield from (_at(step, f, "```python") for f in _code_faults(block, following, sandbox))
        elif isinstance(block, Prose | Question):
            for stray in _stray_markup(block):
                message = _("{text} would be shown as it is typed.").format(text=stray)
                yield _at(step, message, stray)
        if isinstance(block, Question) and not block.is_numeric and len(block.options) < 2:
            yield _at(step, _("A question needs two options or more."), "```question")


def _stray_markup(block: Prose | Question) -> list[str]:
    """TeX outside a `math` block, a figure with no format, or an option outside a question."""
    if isinstance(block, Prose):
        texts = [block.markdown]
    else:
        texts = [block.prompt, *(f"{o.text} {o.explanation}" for o in block.options)]
    outside_code = re.sub(r"(?<!`)`[^`\n]+`", "", "\n".join(texts))
    return re.findall(r"\\[a-z]{2,}|\{\{\w*|```|[-*] \[[ xX]\]", outside_code)


def _code_faults(code: Code, following: Block | None, sandbox: Sandbox) -> Iterator[str]:
    if (width := max(map(len, code.source.splitlines()), default=0)) > _CODE_WIDTH:
        yield too_wide(width, _CODE_WIDTH)
    verdict = Attempt.run(sandbox, code.source.encode(), Path("/example.py")).verdict()
    if verdict.status is not Status.PASSED:
        yield _("The example does not run: {cause}").format(cause=verdict.message)
    elif isinstance(following, Output) and following.text != verdict.output:
        yield _("The example prints something else: {output}").format(output=verdict.output)


def translation_problems(lesson: Lesson) -> Iterator[CourseError]:
    """Answers are stored by step and by the option's position, whatever the language."""
    folder, models = lesson.folder, steps_of(lesson.folder, SOURCE_LANGUAGE)
    for code in folder.languages:
        shown = steps_of(folder, code)
        places = {(step.path, step.line) for step in shown}
        for step in steps_in(folder.page(code)):
            if (step.path, step.line) not in places:
                yield _at(step, _("No step of the other language has this one's {#id}."))
        for step, model in zip(shown, models, strict=True):
            if _outline(lesson, step) != _outline(lesson, model):
                message = _("Its blocks, figures or options differ from those of {file}:{line}.")
                yield _at(step, message.format(file=model.path.name, line=model.line))


def _outline(lesson: Lesson, step: Step) -> object:
    blocks = [
        [(option.correct, option.text if block.is_numeric else "") for option in block.options]
        if isinstance(block, Question)
        else type(block)
        for block in lesson.blocks(step)
    ]
    return blocks, set(FIGURE.findall(step.source))


def glossary_problems(lesson: Lesson) -> Iterator[CourseError]:
    path = lesson.folder.path / "glossary.toml"
    for term in terms_of(lesson, language()):
        faults = [
            *link_faults(term.lesson_step),
            *(formula_faults(term.formula) if term.formula else ()),
        ]
        yield from (CourseError(path, line_of(read_text(path), term.name), f) for f in faults)
