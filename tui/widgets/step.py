"""Sets a lesson's step or a drill as lines, and notes where its question's parts fell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.answering import UNFORESEEN, Answering, NearMiss
from classroom.learner.reading import Reading
from coursekit.authoring import numeric
from coursekit.authoring.calculator import Unfinished, Unreadable
from coursekit.authoring.labs import Interactive
from coursekit.authoring.markup import Block, Picture, Question
from coursekit.course.contents import Lesson
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.widgets.step_figure import PlacedControl, interactive_lines, panel_lines, picture_of

_PLOT_ROWS = range(10, 31)
_REVEALED_ROWS = 13
"""For a picture that follows an answer, even if the page must then scroll."""
_EXPLANATION_ROWS = 3
_LONGEST_TAIL = 2


@dataclass
class StepLayout:
    lines: list[Strip] = field(default_factory=list)
    options: list[range] = field(default_factory=list)
    """The lines of each option."""
    number: range = range(0)
    """The line on which a number is typed, and those that comment on it."""
    explanation: range = range(0)
    control: PlacedControl | None = None


def lay_out_step(reading: Reading, size: Size) -> StepLayout:
    return lay_out(reading, _heading(reading, size.width), size)


def lay_out(answering: Answering, heading: Strip, size: Size) -> StepLayout:
    layout, starts = StepLayout([heading]), []
    for block in answering.blocks:
        layout.lines.append(typeset.BLANK)
        starts.append(len(layout.lines))
        if isinstance(block, Question):
            _add_question(layout, block, answering, size.width)
        elif isinstance(block, Picture):
            _add_picture(layout, block, answering, Size(size.width, _plot_rows(answering, size)))
        else:
            layout.lines += typeset.block(block, size.width)
    if layout.explanation and (first_shown := len(layout.lines) - size.height + 1) > 1:
        # Scrolled to its end, the page should not begin with the tail of a paragraph.
        starts += [rows.start for rows in (*layout.options, layout.number, layout.explanation)]
        tail = min((start - first_shown for start in starts if start >= first_shown), default=0)
        if 0 < tail <= _LONGEST_TAIL and layout.lines[first_shown].cell_length:
            layout.lines += [typeset.BLANK] * tail
    return layout


def prepare(lesson: Lesson, blocks: Sequence[Block], width: int) -> None:
    """Set the words and make the pictures of a step that is about to be shown. Both are cached."""
    for block in blocks:
        _text_rows(block, width)
        if isinstance(block, Picture):
            picture_of(lesson, block.name)


def _plot_rows(answering: Answering, size: Size) -> int:
    """What the words leave, so that most steps need no scrolling. Answering does not change it."""
    blocks, question = answering.all_blocks, answering.question
    pictures = [n for n, block in enumerate(blocks) if isinstance(block, Picture)]
    rows = [1 + _text_rows(block, size.width) for block in blocks]
    spare = (size.height - 1 - sum(rows)) // len(pictures)
    if question:
        asked = blocks.index(question)
        if pictures[0] > asked:  # It should share the screen with the explanation.
            least = min(size.height - 3 - sum(rows[asked + 1 :]), _REVEALED_ROWS)
        else:
            least = min(size.height - 1 - sum(rows[: asked + 1]), _REVEALED_ROWS - 1)
        spare = max(spare - _EXPLANATION_ROWS, least)
    return min(max(spare, _PLOT_ROWS[0]), _PLOT_ROWS[-1])


def _text_rows(block: Block, width: int) -> int:
    if isinstance(block, Picture):
        return 0
    if not isinstance(block, Question):
        return len(typeset.block(block, width))
    prompt = len(typeset.markdown(block.prompt, width - 2))
    if block.is_numeric:
        return prompt + 2
    return prompt + sum(len(typeset.markdown(option.text, width - 5)) for option in block.options)


def outline(reading: Reading, width: int) -> list[Strip]:
    """The lesson's steps, for a window with room beside the text."""
    lines = []
    for position, step in enumerate(reading.lesson.steps):
        is_here = position == reading.position
        style = theme.ACCENT if is_here else theme.MUTED
        title = Text(f"{'›' if is_here else ' '} {position + 1:>2} {step.title}", style)
        lines.append(typeset.spread(title, Text(), width))
    return lines


def _heading(reading: Reading, width: int) -> Strip:
    total, reached = len(reading.lesson.steps), reading.position + 1
    dots = Text.assemble(
        ("●" * reached, theme.ACCENT),
        ("○" * (total - reached), theme.FAINT),
        (f" {reached}/{total}", theme.MUTED),
    )
    title = Text(reading.step.title, theme.ACCENT + theme.BOLD)
    if reading.step.is_optional:
        title = Text.assemble(title, (f"  {_('optional')}", theme.MUTED))
    return typeset.spread(title, dots, width)


def _add_picture(layout: StepLayout, block: Picture, answering: Answering, size: Size) -> None:
    picture = block.panel or picture_of(answering.lesson, block.name)
    if isinstance(picture, Interactive):
        has_arrows = not answering.is_choosing
        lines, layout.control = interactive_lines(
            picture, answering.setting, size, len(layout.lines), has_arrows
        )
        layout.lines += lines
    else:
        layout.lines += panel_lines(picture, size)


def _add_question(layout: StepLayout, question: Question, answering: Answering, width: int) -> None:
    lines = layout.lines
    prompt = [line.apply_style(theme.BOLD) for line in typeset.markdown(question.prompt, width - 2)]
    lines += typeset.hang(prompt, "? ", theme.ACCENT + theme.BOLD)
    if question.is_numeric:
        box = _number_box(answering, width)
        layout.number = range(len(lines), len(lines) + len(box))
        lines += box
    else:
        _add_options(layout, question, answering, width)
    if answering.explained is not None:
        is_right, text = _explanation(question, answering, answering.explained)
        body = typeset.markdown(text, width - 4)
        layout.explanation = range(len(lines), len(lines) + len(body))
        lines += typeset.quote(body, "  ┃ ", theme.ACCENT if is_right else theme.WRONG)


def _add_options(layout: StepLayout, question: Question, answering: Answering, width: int) -> None:
    judged = {*answering.tried, answering.explained}
    for place, number in enumerate(answering.order):
        option, pointed = question.options[number], place == answering.pointer
        badge, style = "abcde"[place] + ")", theme.ACCENT if pointed else theme.MUTED
        if number == answering.chosen:
            badge, style = "●", theme.ACCENT
        elif number in judged:
            badge, style = ("✓", theme.ACCENT) if option.correct else ("✗", theme.WRONG)
        body = typeset.hang(typeset.markdown(option.text, width - 5), badge.ljust(3), style)
        layout.options.append(range(len(layout.lines), len(layout.lines) + len(body)))
        layout.lines += typeset.hang(body, "› " if pointed else "  ", theme.ACCENT + theme.BOLD)


def _number_box(answering: Answering, width: int) -> list[Strip]:
    """While the question waits, the screen's text field lies over the first line."""
    prompt = theme.ACCENT + theme.BOLD
    if not answering.is_waiting:
        text = typeset.plain(_with_value(answering.typed), width - 2)
        return typeset.hang(text or [typeset.BLANK], "› ", prompt)
    try:
        remark = typeset.plain(_remark(answering), width - 2, theme.MUTED)
    except Unreadable as reason:
        style = theme.MUTED if isinstance(reason, Unfinished) else theme.WRONG
        remark = typeset.plain(str(reason), width - 2, style)
    return typeset.hang([typeset.BLANK, *remark], "› ", prompt)


def _remark(answering: Answering) -> str:
    if answering.near_miss is NearMiss.DIGITS:
        return _("Close. Give another digit or two.")
    if answering.near_miss is NearMiss.PERCENT_SIGN:
        return _("Is that a percentage? Then add %.")
    if answering.typed:
        return numeric.preview(answering.typed)
    if answering.tried:
        return _("Try again, or press enter to see the answer.")
    return _("Type a number, or a calculation such as 3/4 or ln(2).")


def _with_value(typed: str) -> str:
    return f"{typed} {numeric.preview(typed)}" if numeric.is_calculation(typed) else typed


def _explanation(question: Question, answering: Answering, chosen: int) -> tuple[bool, str]:
    # In Markdown, the stars of 2*3*4 would vanish.
    typed = re.sub(r"[*[\]]", r"\\\g<0>", answering.submitted.strip())
    miss = _("Not {number}.").format(number=typed) if question.is_numeric else _("No.")
    if chosen == UNFORESEEN:
        return False, f"**{miss}**"
    option = question.options[chosen]
    lead = _("Right.") if option.correct else miss
    if question.is_numeric and not answering.submitted:
        lead = _("It is {number}.").format(number=option.text)
    return option.correct, f"**{lead}** {option.explanation}"
