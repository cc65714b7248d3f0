"""Sets the course's contents as lines, and notes which item each one is."""

from itertools import accumulate, chain, groupby, zip_longest

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from classroom.learner.learner import Learner
from classroom.practice.memory import Memory
from coursekit.course.contents import Item, Kind, Lesson, main_path, primer_items
from coursekit.course.primers import all_primers
from coursekit.i18n import _, ngettext
from tui.render import theme, typeset
from tui.render.practice_wording import lesson_marks, to_review
from tui.render.wording import kind_name, lesson_name
from tui.terminal.keys import PRIMER_KEY

_SELECTED = Style(bgcolor=theme.PANEL, bold=True)
_COLUMN_WIDTH, _INDEX_WIDTH = 64, 36
_GAP = 4
_MARKS_WIDTH = 7

Row = tuple[Strip, Item | None]
_BLANK: Row = (typeset.BLANK, None)


def start_of_other_list(learner: Learner, selected: Item) -> Item:
    """From the path, the first primer. From the primers, what comes next on the path."""
    if selected.is_optional:
        return learner.next_item() or next(iter(main_path().values()))
    return primer_items()[0]


class Contents:
    """The path, or the primers if one of those is selected. The last line leads to the other.

    Every lesson is unfolded, in two columns or one, if that fits. Otherwise only the selected
    one is: in its place, or failing that under two columns of the lessons' titles.
    """

    def __init__(self, learner: Learner, memory: Memory | None, selected: Item, size: Size) -> None:
        self._record, self._memory, self._selected = learner.record, memory, selected
        self._done, self._started = learner.done(), learner.record.started()
        self._upcoming = learner.next_item()
        self._width = size.width
        self.lines: list[Strip] = []
        self.targets: list[tuple[Region, Item]] = []
        shown = primer_items() if selected.is_optional else main_path().values()
        lessons = [list(items) for _lesson, items in groupby(shown, lambda item: item.lesson)]
        self._add_lessons(lessons, size.height - 1 if primer_items() else size.height)
        if primer_items():
            if len(self.lines) + 1 < size.height:
                self.lines.append(typeset.BLANK)
            self._add([(self._switch_line(), start_of_other_list(learner, selected))])

    def _add_lessons(self, lessons: list[list[Item]], height: int) -> None:
        width, half_width = self._width, (self._width - _GAP) // 2
        if half_width >= _COLUMN_WIDTH and self._add_all_in_two_columns(lessons, height):
            return
        if sum(len(items) + 1 for items in lessons) <= height:
            self._add([row for items in lessons for row in self._unfolded(items, width)])
        elif len(lessons) + max(map(len, lessons)) <= height or half_width < _INDEX_WIDTH:
            for items in lessons:
                is_open = items[0].lesson is self._selected.lesson
                self._add(self._unfolded(items, width, 8) if is_open else [self._folded(items)])
        else:
            titles = [self._index_entry(items, half_width) for items in lessons]
            half = (len(titles) + 1) // 2
            self._add(titles[:half], titles[half:])
            (items,) = (items for items in lessons if items[0].lesson is self._selected.lesson)
            # Padded, so that what is below holds still from one lesson to the next.
            padding = [_BLANK] * (max(map(len, lessons)) - len(items))
            self._add([_BLANK, *self._unfolded(items, width), *padding])

    def _add_all_in_two_columns(self, lessons: list[list[Item]], height: int) -> bool:
        """As airily as will fit. False if it will not."""
        width = (self._width - _GAP) // 2
        for draw, gap in ((self._unfolded, [_BLANK]), (self._unfolded, []), (self._compact, [])):
            blocks = [gap + draw(items, width) for items in lessons]
            ends = list(accumulate(map(len, blocks)))
            half = min(range(len(ends)), key=lambda n: abs(2 * ends[n] - ends[-1])) + 1
            columns = [list(chain(*part))[len(gap) :] for part in (blocks[:half], blocks[half:])]
            if max(map(len, columns)) <= height:
                self._add(*columns)
                return True
        return False

    def _add(self, *columns: list[Row]) -> None:
        """Side by side, under what there is."""
        width = (self._width - _GAP * (len(columns) - 1)) // len(columns)
        for rows in zip_longest(*columns, fillvalue=_BLANK):
            line = typeset.BLANK
            for number, (part, item) in enumerate(rows):
                left = number * (width + _GAP)
                line = Strip.join([line.extend_cell_length(left), part])
                if item:
                    self.targets.append((Region(left, len(self.lines), width, 1), item))
            self.lines.append(line)

    def _switch_line(self) -> Strip:
        if self._selected.is_optional:
            words = _("Back to the lessons. Each primer is also offered where it is needed.")
        else:
            titles = ", ".join(primer.title for primer in all_primers())
            words = _("Optional primers: {titles}").format(titles=titles)
        line = Text.assemble((PRIMER_KEY, theme.ACCENT + theme.BOLD), (f" {words}", theme.MUTED))
        return typeset.spread(line, Text(), self._width)

    def _title(self, lesson: Lesson, style: Style) -> Text:
        name = lesson_name(lesson) if lesson.is_primer else lesson.title
        return Text(f"{lesson.numeral:>2} {name}", style)

    def _states(self, items: list[Item], width: int) -> Text:
        return Text.assemble(*map(self._state, items), " " * (width - len(items)))

    def _folded(self, items: list[Item]) -> Row:
        lesson = items[0].lesson
        right = self._next_note(items) + self._standing(lesson, is_open=False)
        right += Text.assemble("  ", self._states(items, 6))
        return typeset.spread(self._title(lesson, theme.TEXT), right, self._width), items[0]

    def _index_entry(self, items: list[Item], width: int) -> Row:
        lesson = items[0].lesson
        is_open = lesson is self._selected.lesson
        style = theme.ACCENT + theme.BOLD if is_open else theme.TEXT
        states = self._states(items, 0)
        return typeset.spread(self._title(lesson, style), states, width), items[0]

    def _unfolded(self, items: list[Item], width: int, margin: int = 0) -> list[Row]:
        lesson = items[0].lesson
        standing = self._standing(lesson, is_open=True) + " " * margin
        heading = typeset.spread(self._title(lesson, theme.BOLD), standing, width)
        return [(heading, None), *((self._item(item, width), item) for item in items)]

    def _compact(self, items: list[Item], width: int) -> list[Row]:
        """The heading is also the lesson's own row."""
        if (first := items[0]).kind is not Kind.LESSON:
            return self._unfolded(items, width)
        title = Text.assemble(self._state(first), " ", (lesson_name(first.lesson), theme.BOLD))
        line = self._row(first, title, self._standing(first.lesson, is_open=True), width, indent=2)
        return [(line, first), *((self._item(item, width, indent=6), item) for item in items[1:])]

    def _standing(self, lesson: Lesson, is_open: bool) -> Text:
        """Only an unfolded lesson counts what is due, so that the list stays calm."""
        memory = self._memory
        due = to_review(memory.due_in(lesson)) if memory and is_open else ""
        marks = lesson_marks(lesson, memory) if memory else Text()
        marks.align("left", _MARKS_WIDTH)
        return Text.assemble((f"{due}  ", theme.MUTED), marks)

    def _item(self, item: Item, width: int, indent: int = 3) -> Strip:
        words = Text.assemble(
            self._state(item),
            (f" {kind_name(item.kind):13}", theme.MUTED),
            self._reading_progress(item) if item.kind is Kind.LESSON else item.title,
        )
        return self._row(item, words, Text(), width, indent)

    def _row(self, item: Item, words: Text, note: Text, width: int, indent: int) -> Strip:
        pointer = ("› " if item is self._selected else "").rjust(indent)
        left = Text.assemble((pointer, theme.ACCENT), words)
        line = typeset.spread(left, self._next_note([item]) + note, width)
        return line.apply_style(_SELECTED) if item is self._selected else line

    def _state(self, item: Item) -> Text:
        if item.id in self._done:
            return Text("●", theme.ACCENT)
        return Text("◐", theme.ACCENT) if item.id in self._started else Text("○", theme.MUTED)

    def _next_note(self, items: list[Item]) -> Text:
        return Text.assemble((_("up next") + " " if self._upcoming in items else "", theme.ACCENT))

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
