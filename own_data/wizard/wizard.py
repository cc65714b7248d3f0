"""Where a learner stands: at a question, waiting for work, or at the report."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from coursekit.course.contents import OWN_DATA
from coursekit.i18n import _
from own_data.analysis.labels import ask_for_positive
from own_data.analysis.results import Study
from own_data.reading.problem import DataError, Unclear, shown
from own_data.request import Costs, Progress, Request
from own_data.wizard.column_steps import ColumnsStep
from own_data.wizard.file_step import FileStep
from own_data.wizard.files import recall, remember, room_files
from own_data.wizard.findings import Findings, investigate, settled, studied
from own_data.wizard.job import Job
from own_data.wizard.settings import Settings
from own_data.wizard.steps import (
    LabelStep,
    Next,
    Option,
    Read,
    ScoreStep,
    Settle,
    UnclearStep,
    WizardStep,
)


class Wizard:
    def __init__(
        self, record: Settings, room: Path | None, on_change: Callable[[], object]
    ) -> None:
        """`on_change` is called from a job's thread. Call `collect` in answer."""
        self._record, self._room, self._on_change = record, room, on_change
        self._files = FileStep(room or _here(), recall(record, room), is_room=bool(room))
        self.questions: list[WizardStep] = [self._files]
        self.findings: Findings | None = None
        self.study: Study | None = None
        self.job: Job[Findings] | None = None
        self.problem = ""
        self.costs = Costs()

    @property
    def question(self) -> WizardStep:
        return self.questions[-1]

    def choose(self, option: Option) -> None:
        self.problem = ""
        self.follow(self.question.choose(option))

    def follow(self, next_step: Next) -> None:
        match next_step:
            case WizardStep() as question:
                self.questions.append(question)
            case Read(path, request):
                self._read(path, request)
            case Request() as request:
                self._work_on(request, studied)
            case Settle(request):
                self._work_on(request, settled)

    def back(self) -> bool:
        """One step. False if there is none left."""
        self.problem = ""
        if self.job:
            self.cancel()
        elif len(self.questions) > 1:
            self.questions.pop()
        else:
            return False
        return True

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def restart(self, *, keep_table: bool) -> None:
        self.study, self.questions = None, [self._files]
        self._files.type("")
        if keep_table and self.findings:
            self.questions.append(LabelStep(self.findings.table, self.findings.request))

    def change_columns(self) -> None:
        """Going back from there leads to the score and the label."""
        self.restart(keep_table=True)
        if self.findings and (request := self.findings.request).score is None:
            self.questions.append(ScoreStep(self.findings.table, request))
            self.follow(Settle(request))

    def change_positive(self) -> None:
        """Even an evident one can be wrong: some files mark illness with 0."""
        if self.study and self.findings:
            unclear = ask_for_positive(_("Which is the positive class?"), self.study.target.classes)
            self.restart(keep_table=True)
            self.questions.append(UnclearStep(unclear, self.findings.request))

    def change_percent(self) -> None:
        if self.study and self.findings and (self.study.is_percent or self.study.could_be_percent):
            self.follow(replace(self.findings.request, percent=not self.study.is_percent))

    def collect(self) -> None:
        """Takes up the job's outcome, if it has one yet."""
        if self.job and (outcome := self.job.outcome) is not None:
            self.job = None
            if isinstance(outcome, DataError):
                self.problem = str(outcome)
            elif isinstance(outcome, Exception):
                raise outcome
            else:
                self.take(outcome)

    def take(self, findings: Findings) -> None:
        path, table, request, result, typed = self.findings = findings
        if isinstance(result, Study):
            self.study = result
            self._record.finish(OWN_DATA)
            if path:
                remember(self._record, path, request)
                self._files.memory = recall(self._record, self._room)
            return
        if len(self.questions) == 1:
            memory = self._files.memory
            earlier = memory.request if memory and memory.path == path else request
            self.questions.append(LabelStep(table, earlier))
        if isinstance(result, Unclear):
            self.questions.append(UnclearStep(result, request))
        elif result:
            self.problem = str(result)
        elif typed is not None:
            self._show_columns(ColumnsStep(table, request, typed))

    def _show_columns(self, step: ColumnsStep) -> None:
        """After a change to one column, the learner is back where they were in the list."""
        for position, earlier in enumerate(self.questions):
            if isinstance(earlier, ColumnsStep):
                step.typed, step.position = earlier.typed, earlier.position
                del self.questions[position:]
        self.questions.append(step)

    def _read(self, path: Path | None, request: Request | None) -> None:
        self.findings = None
        if path and self._room:
            is_allowed = path in room_files(self._room)  # It may have changed since it was listed.
        else:  # A pipe or a terminal would never finish being read.
            is_allowed = not path or os.path.isfile(path) or not os.path.exists(path)
        if is_allowed:
            self._start(lambda progress: investigate(path, request, progress))
        elif path:
            self.problem = _("{file} is not a file that can be opened here.").format(
                file=shown(path.name)
            )

    def _work_on(self, request: Request, work: Callable[[Findings, Progress], Findings]) -> None:
        if self.findings:
            findings = self.findings._replace(request=request)
            self._start(partial(work, findings))

    def _start(self, work: Callable[[Progress], Findings]) -> None:
        self.job = Job(work, self._on_change)
        self.job.thread.start()


def _here() -> Path:
    try:
        return Path.cwd()
    except OSError:  # The working folder has been deleted.
        return Path.home()
