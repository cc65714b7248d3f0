"""Weighs the evidence about one wrong answer, from the surest kind to the least."""

import ast
import time
from collections.abc import Iterator, Sequence

from coursekit.tutor import errors, facts, progress
from coursekit.tutor.answer import Answer
from coursekit.tutor.brief import Finding, Report, finding
from coursekit.tutor.candidates import Edit, Size
from coursekit.tutor.crash import Crash
from coursekit.tutor.repairs import Search, best_by_line, edited, stepping_stones
from coursekit.tutor.substitution import substitutions

# When each part of the search must end, in seconds of CPU time from the start.
_ONE_EDIT, _SUBSTITUTION, _STEPPING_STONES, _TWO_EDITS = 0.6, 0.8, 0.95, 1.4
_MOST_LINES = 2
_MOST_SUSPECTS = 3


class Examination:
    def __init__(self, answer: Answer) -> None:
        self._answer, self._start = answer, time.process_time()
        self.report = Report()

    def run(self) -> Iterator[Report]:
        """Each report is better than the last, so that a time limit still leaves one."""
        answer, report = self._answer, self.report
        if not answer.brief.is_steady:
            self._tell(next(facts.unsteadiness(answer), None), "fact")
            yield report
            return
        if answer.trace.error:
            crash = Crash(answer.program, answer.flow, answer.trace)
            self._tell(errors.explain(crash), "error")
            if crash.statement:
                report.lines, report.basis = [crash.line, *report.lines], "error"
            if origin := facts.underflow(answer):
                report.findings, report.lines = [origin], [*origin.lines, *report.lines]
        if not report.lines and not self._tell(next(facts.faults(answer), None), "fact"):
            self._tell(facts.underflow(answer) or facts.first_bad_number(answer), "number")
        if answer.trace.is_cut and not report.lines:
            report.findings.append(finding("trace-cut"))
        report.right = progress.right_stages(answer, report.lines)
        yield report
        if report.basis != "fact" and not any(trace.is_cut for trace in answer.traces):
            self._search()
            yield report

    def _tell(self, found: Finding | None, basis: str) -> bool:
        if found:
            self.report.findings.append(found)
            self.report.lines, self.report.basis = list(found.lines), basis
        return found is not None

    def _search(self) -> None:
        answer = self._answer
        search = Search(answer, self._start + _ONE_EDIT)
        search.run()
        if search.repairs:
            ranked = best_by_line(answer, search.repairs)
            (best, mended), lines = ranked[0], [repair.edit.line for repair, _ in ranked]
            is_in_doubt = answer.program.statement(best.edit.node) not in answer.cleared
            if not (best.is_whole and is_in_doubt and best.edit.size is Size.SWAP):
                # The edit may only make up for a fault elsewhere.
                before = answer.last_known(answer.program.statement(best.edit.node))
                nearby = [*answer.region(), *filter(None, [before])]
                if len(lines) == 1 or not is_in_doubt:
                    lines[1:1] = [statement.lineno for statement in nearby[:1]]
            self._blame(lines, "repair" if best.is_whole else "partial", best.edit, mended)
        elif not answer.trace.error:
            region, mended_by_donor = self._narrow(search)
            if not (self._search_for_two(search) or self.report.lines):
                self._blame_region(region, mended_by_donor)

    def _narrow(self, search: Search) -> tuple[list[ast.stmt], Answer | None]:
        """The fewest statements that must hold a fault."""
        answer = self._answer
        best, mended = answer.region(), None
        search.deadline = self._start + _SUBSTITUTION
        donors = [stage for stage in answer.brief.stages if stage not in answer.stages_found]
        donors += [value for value in answer.brief.values if not answer.matches.holders_of(value)]
        for statement in answer.suspects:
            for edit in substitutions(answer, statement, donors):
                if time.process_time() > search.deadline:
                    return best, mended
                region = answer.region(edit.node)
                if not region or len(region) > len(best) - (mended is not None):
                    continue
                if search.mends_probes(edit):
                    best, mended = region, edited(answer, edit.change)
        return best, mended

    def _search_for_two(self, search: Search) -> bool:
        """One edit that plainly helps, and then another that finishes the repair."""
        answer, program = self._answer, self._answer.program
        stones = stepping_stones(search, self._start + _STEPPING_STONES)
        for stone in stones:
            with program.kept(stone.edit.change):
                halfway = Answer(program, answer.brief)
                second = Search(halfway, self._start + _TWO_EDITS, baseline=search)
                second.run((Size.SWAP, Size.WRAP) if not stone.mistakes else tuple(Size))
                if second.repairs:
                    repair, mended = best_by_line(halfway, second.repairs)[0]
                    break
        else:
            sure = next((stone for stone in stones if stone.is_sure), None)
            if sure:
                if len(sure.mistakes) == 1:
                    self.report.mistakes = list(sure.mistakes)
                lines = [sure.edit.line, *(s.lineno for s in answer.region()[:2])]
                self._blame(lines, "stone", sure.edit, edited(answer, sure.edit.change))
            return sure is not None
        if repair.edit.node is not stone.edit.node and len(stone.mistakes) == 1:
            self.report.mistakes = list(stone.mistakes)
        edits = sorted((stone.edit, repair.edit), key=lambda edit: answer.order(edit.line))
        self._blame([edit.line for edit in edits], "two", edits[0], mended)
        return True

    def _blame_region(self, region: Sequence[ast.stmt], mended: Answer | None) -> None:
        answer = self._answer
        lines = [statement.lineno for statement in region]
        if last := answer.stops_short:
            region, lines = [last], [last.lineno]
        for mistake in answer.brief.named:
            holders = answer.matches.holders(answer.brief.wrong_steps.get(mistake, ()))
            if holders and 0 < len(nearer := answer.region(holders[0])) < len(lines):
                lines = [statement.lineno for statement in nearer]
        lines = list(dict.fromkeys(lines))
        if len(region) == 1 and (before := answer.last_known(region[0])):
            lines.append(before.lineno)
        self.report.debug = lines
        self._blame([*lines[:1], *lines[-1:]], f"region{min(len(lines), 5)}", None, mended)

    def _blame(
        self, lines: Sequence[int], basis: str, edit: Edit | None, mended: Answer | None
    ) -> None:
        answer, report = self._answer, self.report
        if report.lines:  # The line of an error, or of a NaN, stays.
            lines = [report.lines[0], *lines[:1], *report.lines]
        elif edit and (slip := progress.slip(answer, edit)):
            report.findings.append(slip)
        report.lines = list(dict.fromkeys(lines))[:_MOST_LINES]
        report.basis = f"{report.basis}+{basis}"
        report.right = progress.right_stages(answer, report.lines)
        if mended and (wrong := progress.first_wrong_stage(answer, mended)):
            report.findings.append(wrong)
