"""`check --trace`: the debugger's steps as text, for people with their own editor."""

from collections.abc import Iterator, Sequence

from coursekit.grading.attempt import Attempt
from coursekit.text import printable, shorten
from coursekit.tutor.brief import Report
from coursekit.tutor.debugger import wording
from coursekit.tutor.debugger.debugger import Debugger
from coursekit.tutor.debugger.recording import Event, Step
from tui.render.steps import code_of, source_lines

_LONGEST_CODE, _LONGEST_VALUE = 160, 100
_SHOWS_EVERY_VARIABLE = (Event.ENTERED, Event.BREAKPOINT, Event.RAISED)


def trace_text(attempt: Attempt, report: Report | None) -> str:
    debugger = Debugger(attempt, report)
    debugger.record()
    debugger.look_closer()
    source = source_lines(debugger.job.source)
    lines = wording.case_code(debugger).splitlines()
    for position, step in enumerate(debugger.recording.steps):
        if gap := wording.gap(debugger, position):
            lines += ["", gap]
        if step.event is not Event.START:
            lines += ["", *_step_lines(debugger, step, source)]
    return printable("\n".join([*lines, "", *wording.ending(debugger)]).strip())


def _step_lines(debugger: Debugger, step: Step, source: Sequence[str]) -> Iterator[str]:
    yield f"── {wording.heading(step)}"
    for number, code in enumerate(code_of(step, source), step.line):
        bar = "▸" if number in debugger.report.lines else "|"
        yield f"{number:5} {bar} {shorten(code, _LONGEST_CODE)}"
    for row in wording.rows(debugger, step):
        if row.has_changed or step.event in _SHOWS_EVERY_VARIABLE:
            cells = (row.name, row.value.shape, shorten(row.value.text, _LONGEST_VALUE), row.mark)
            yield " " * 8 + "  ".join(filter(None, cells))
    for printed in step.printed.splitlines():
        yield f"      » {printed}"
