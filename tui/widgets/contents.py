"""Sets the course's contents as lines, and notes which item each one is."""

from itertools import groupby

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from classroom.learner.learner import Learner
from classroom.practice.memory import Memory
from coursekit.course.contents import Item, Kind, Lesson, course
from coursekit.i18n import _, ngettext
from tui.render import theme, typeset
from tui.render.practice_wording import lesson_marks, to_review
from tui.render.wording import kind_name

_SELECTED = Style(bgcolor=theme.PANEL, bold=True)
_COLUMN_WIDTH = 64
_GAP = 4
_MARKS_WIDTH = 7

Row = tuple[Strip, Item | None]


class Contents:
    """All of it, in two columns or one, if that fits. Otherwise one lesson is unfolded."""

    def __init__(self, learner: Learner, memory: Memory | None, selected: Item, size: Size) -> None:
        self._record, self._memory, self._selected = learner.record, memory, selected
        self._done, self._started = learner.done(), learner.record.started()
        self._upcoming = learner.next_item()
        lessons = [list(items) for _lesson, items in groupby(course().values(), lambda i: i.lesson)]
        halves = lessons[: (len(lessons) + 1) // 2], lessons[(len(lessons) + 1) // 2 :]
        tight, airy = (
            max(sum(len(items) + 1 + gap for items in half) - gap for half in halves)
            for gap in (0, 1)
        )
        is_split = size.width >= 2 * _COLUMN_WIDTH + _GAP and size.height >= tight
        is_roomy = is_split or size.height >= len(course()) + len(lessons)
        gap: list[Row] = [(typeset.BLANK, None)] if is_split and size.height >= airy else []
        width = (size.width - _GAP) // 2 if is_split else size.width
        self.lines: list[Strip] = []
        self.targets: list[tuple[Region, Item]] = []
        for number, column in enumerate(halves if is_split else [lessons]):
            left = number * (width + _GAP)
            rows = [row for items in column for row in gap + self._lesson(items, width, is_roomy)]
            for y, (line, item) in enumerate(rows[len(gap) :]):
                before = self.lines[y] if y < len(self.lines) else typeset.BLANK
                self.lines[y : y + 1] = [Strip.join([before.extend_cell_length(left), line])]
                if item:
                    self.targets.append((Region(left, y, width, 1), item))

    def _lesson(self, items: list[Item], width: int, is_roomy: bool) -> list[Row]:
        lesson = items[0].lesson
        is_open = is_roomy or lesson is self._selected.lesson
        title = Text(f"{lesson.numeral:>2} {lesson.title}", theme.BOLD if is_open else theme.TEXT)
        standing = self._standing(lesson, is_open)
        if not is_open:
            note = self._next_note(items)
            states = Text.assemble(*map(self._state, items), " " * (6 - len(items)))
            return [(typeset.spread(title, note + standing + "  " + states, width), items[0])]
        rows: list[Row] = [
            (typeset.spread(title, standing + " " * (0 if is_roomy else 8), width), None)
        ]
        rows += [(self._item(item, width), item) for item in items]
        return rows

    def _standing(self, lesson: Lesson, is_open: bool) -> Text:
        """Only an unfolded lesson counts what is due, so that the list stays calm."""
        memory = self._memory
        due = to_review(memory.due_in(lesson)) if memory and is_open else ""
        marks = lesson_marks(lesson, memory) if memory else Text()
        marks.align("left", _MARKS_WIDTH)
        return Text.assemble((f"{due}  ", theme.MUTED), marks)

    def _item(self, item: Item, width: int) -> Strip:
        left = Text.assemble(
            (" › " if item is self._selected else "   ", theme.ACCENT),
            self._state(item),
            (f" {kind_name(item.kind):13}", theme.MUTED),
            self._reading_progress(item) if item.kind is Kind.LESSON else item.title,
        )
        line = typeset.spread(left, self._next_note([item]), width)
        return line.apply_style(_SELECTED) if item is self._selected else line

    def _state(self, item: Item) -> Text:
        if item.id in self._done:
            return Text("●", theme.ACCENT)
        return Text("◐", theme.ACCENT) if item.id in self._started else Text("○", theme.MUTED)

    def _next_note(self, items: list[Item]) -> Text:
        return Text.assemble((_("← next") + " " if self._upcoming in items else "", theme.ACCENT))

    def _reading_progress(self, item: Item) -> str:
        record, steps = self._record, item.lesson.steps
        questions = {step.id for step in steps if step.has_question}
        if record.step(item.id) is None:
            counts = [
                ngettext("{count} step", "{count} steps", len(steps)).format(count=len(steps))
            ]
            if count := len(questions):
                counts.append(
                    ngettext("{count} question", "{count} questions", count).format(count=count)
                )
            return ", ".join(counts)
        if not questions:
            text = _("Step {step} of {steps}")
        elif item.id in self._done:
            text = ngettext(
                "{solved} of {questions} question solved",
                "{solved} of {questions} questions solved",
                len(questions),
            )
        else:
            text = _("Step {step} of {steps}, {solved} of {questions} solved")
        return text.format(
            step=item.lesson.position_of(record.step(item.id)) + 1,
            steps=len(steps),
            solved=len(questions & record.solved_questions(item.id)),
            questions=len(questions),
        )
