"""The two panes of the debugger: the code around a step, and the state after it."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from coursekit.text import shorten
from coursekit.tutor.debugger import wording
from coursekit.tutor.debugger.debugger import Debugger
from coursekit.tutor.debugger.recording import Event, Step
from tui.render import theme, typeset
from tui.render.steps import code_of, fitted_variables, source_lines, variable_lines
from tui.widgets.listing import numbered_lines
from tui.widgets.prompt import problem_lines

_CURRENT = Style(bgcolor=theme.PANEL)
_MOST_PRINTED_LINES, _LEAST_VARIABLES = 3, 3


class DebuggerPanes:
    def __init__(self, debugger: Debugger) -> None:
        self._debugger = debugger
        self._source = source_lines(debugger.job.source)
        self.position = 0
        self._top = 0

    @property
    def step(self) -> Step | None:
        steps = self._debugger.recording.steps
        return steps[self.position] if steps else None

    def draw_code(self, size: Size) -> list[Strip]:
        debugger, step = self._debugger, self.step
        if step and not step.line and debugger.trial:
            # Under the case, the function that it calls first, or the line that it left last.
            inside = [step.line for step in debugger.recording.steps if step.line] or [1]
            first = inside[0] if step.event is Event.START else max(inside[-1] - 2, 1)
            self._top = sum(map(len, self._lines(size)[: first - 1]))
            case = [*self._case_lines(size), typeset.BLANK]
            is_short = sum(map(len, self._lines(size))) <= size.height - len(case)
            return case + self._listing(size, 0 if is_short else self._top, range(0))
        lines = self._lines(size)
        fault = debugger.recording.fault
        first = (step and step.line) or (fault and fault.line) or len(lines) + 1
        last = max(step.last_line if step else 0, first)
        start, end = (sum(map(len, lines[:number])) for number in (first - 1, last))
        self._scroll_to(start, end, size.height, sum(map(len, lines)))
        return self._listing(size, self._top, range(start, end))

    def _lines(self, size: Size) -> list[list[Strip]]:
        return numbered_lines("\n".join(self._source), size.width - 2)

    def _listing(self, size: Size, top: int, current: range) -> list[Strip]:
        """`top` and `current` count rows, of which a long line takes several."""
        rows = [(number, row) for number, rows in enumerate(self._lines(size), 1) for row in rows]
        shown = []
        for at, (number, row) in enumerate(rows[top : top + size.height], top):
            gutter, *code = row
            if number in self._debugger.report.lines and gutter.text.strip():
                gutter = Segment(f"{gutter.text[:-2]}▸ ", theme.WRONG + theme.BOLD)
            pointer = Segment("› " if at in current[:1] else "  ", theme.ACCENT + theme.BOLD)
            line = Strip([pointer, gutter, *code])
            if at in current:
                line = line.extend_cell_length(size.width).apply_style(_CURRENT)
            shown.append(line)
        return shown

    def draw_state(self, size: Size) -> list[Strip]:
        debugger, step, width = self._debugger, self.step, size.width
        if not step:
            return [_rule("", width), *problem_lines(wording.ending(debugger), width)]
        notes = self._notes(width)[: max(size.height - 1 - _LEAST_VARIABLES, 1)]
        room = size.height - 1 - len(notes)
        rows = wording.rows(debugger, step)
        printed = self._printed(width)[-max(room - max(len(rows), _LEAST_VARIABLES), 1) :]
        code = " ".join(code_of(step, self._source))
        variables = fitted_variables(rows, code, width, room - len(printed))
        return [_rule(wording.heading(step), width), *notes, *variables, *printed]

    def draw_in_full(self, size: Size) -> list[Strip]:
        """For a page that scrolls."""
        debugger, step, width = self._debugger, self.step, size.width
        if not step:
            return []
        variables = variable_lines(wording.rows(debugger, step), width, wraps=True)
        printed = typeset.plain(text, width - 2) if (text := self._printed_so_far()) else []
        return typeset.stack([self._notes(width), variables, typeset.quote(printed, "» ")])

    def _scroll_to(self, start: int, end: int, height: int, total: int) -> None:
        """The code stays still while the step is in view, so that the eye can follow it."""
        if not self._top + 1 <= start <= end <= self._top + height - 1:
            self._top = start - max(height - (end - start), 0) // 3
        self._top = max(min(self._top, total - height), 0)

    def _case_lines(self, size: Size) -> list[Strip]:
        title = typeset.plain(_("The case that calls your code:"), size.width, theme.MUTED)
        call = self._debugger.trial.case.code if self._debugger.trial else ""
        code = typeset.plain(call.replace("; ", "\n"), size.width - 2, theme.CODE)
        return title + typeset.hang(code, "  ")

    def _notes(self, width: int) -> list[Strip]:
        debugger = self._debugger
        is_last = self.position == len(debugger.recording.steps) - 1
        lines = problem_lines(wording.ending(debugger), width) if is_last else []
        if gap := wording.gap(debugger, self.position):
            lines += typeset.plain(gap, width, theme.MUTED)
        return lines

    def _printed_so_far(self) -> str:
        steps = self._debugger.recording.steps[: self.position + 1]
        return "".join(step.printed for step in steps)[-20_000:].rstrip("\n").expandtabs(4)

    def _printed(self, width: int) -> list[Strip]:
        """The latest lines. They are bright at the step that printed them."""
        new = len(self.step.printed.splitlines()) if self.step else 0
        lines = self._printed_so_far().splitlines()[-max(new, _MOST_PRINTED_LINES) :]
        return [
            Strip(
                [Segment(f"» {shorten(line, width - 2)}", theme.TEXT if n >= -new else theme.MUTED)]
            )
            for n, line in enumerate(lines, -len(lines))
        ]


def _rule(heading: str, width: int) -> Strip:
    words = Segment(f" {heading} " if heading else "", theme.MUTED)
    return Strip([Segment("─", theme.FAINT), words, Segment("─" * width, theme.FAINT)]).crop(
        0, width
    )
