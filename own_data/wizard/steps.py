"""The questions that lead to a study. Each is a list to choose from."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coursekit.i18n import _
from own_data.columns.choices import choices
from own_data.reading.problem import DataError, Unclear, shown
from own_data.reading.spelling import unaccented
from own_data.reading.table import Column, Table
from own_data.request import Request

_FEW_CLASSES = 5


class Read(NamedTuple):
    """Read this file, or the bundled data for None. With a request, go on to study it."""

    path: Path | None
    request: Request | None = None


class Settle(NamedTuple):
    """Read the columns as this request says, and show them."""

    request: Request


class Option(NamedTuple):
    name: str
    remark: str
    leads_to: "Next"
    """A request is studied. None stays on this question."""
    key: str = ""


class WizardStep(ABC):
    can_type = True

    def __init__(self) -> None:
        self.typed, self.position = "", 0

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def every_option(self) -> Sequence[Option]: ...

    def remark(self) -> str:
        """What the learner should know about the option that they are on."""
        return ""

    def box_label(self) -> str:
        return _("Find")

    def options(self) -> Sequence[Option]:
        part, every = unaccented(self.typed), self.every_option()
        found = [option for option in every if not part or part in unaccented(option.name)]
        return sorted(found, key=lambda option: bool(part) and part != unaccented(option.name))

    def type(self, text: str) -> None:
        self.typed, self.position = text, 0

    def choose(self, option: Option) -> "Next":
        return option.leads_to

    def _start_on(self, key: str | None) -> None:
        self.position = next((n for n, o in enumerate(self.options()) if o.key == key), 0)


Next = Read | Settle | Request | WizardStep | None


def examples(column: Column) -> str:
    return "  ".join([shown(cell, 20) for cell in column.sample[:6] if cell.strip()][:5])


class LabelStep(WizardStep):
    def __init__(self, table: Table, request: Request) -> None:
        """`request` holds earlier answers, for this question and those to come."""
        super().__init__()
        self.table, self.request = table, request
        # A label has few values, and tends to come late.
        likely = [c.name for c in table.columns if 1 < len(c.sampled_cells) <= _FEW_CLASSES]
        self._start_on(request.label or (likely[-1] if likely else None))

    def prompt(self) -> str:
        return _("Which column is the label: the true class of each row?")

    def every_option(self) -> list[Option]:
        return [Option(shown(c.name), examples(c), None, c.name) for c in self.table.columns]

    def choose(self, option: Option) -> WizardStep:
        if option.key == self.request.label:
            with contextlib.suppress(DataError):  # The file may have lost a column since.
                choices(self.table, self.request)
                return ScoreStep(self.table, self.request)
        return ScoreStep(self.table, Request(option.key, decimal=self.request.decimal))


class ScoreStep(WizardStep):
    def __init__(self, table: Table, request: Request) -> None:
        super().__init__()
        self.request, label = request, table.column(request.label)
        classes = set(label.sampled_cells)
        self._candidates = [
            column
            for column in table.columns
            if column is not label
            and (
                len(column.sampled_words) < len(column.sampled_cells)
                or classes >= set(column.sampled_cells)
            )
        ]
        self._start_on(request.score)

    def prompt(self) -> str:
        return _("Does a column hold a model's scores or predicted classes, to evaluate?")

    def every_option(self) -> list[Option]:
        fit = Option(_("No: fit models"), _("naive Bayes and logistic regression"), None)
        return [fit] + [Option(shown(c.name), examples(c), None, c.name) for c in self._candidates]

    def choose(self, option: Option) -> Request | Settle:
        if not option.key:
            return Settle(replace(self.request, score=None))
        percent = self.request.percent if option.key == self.request.score else None
        return replace(self.request, score=option.key, percent=percent)


class UnclearStep(WizardStep):
    """The positive class, or the decimal mark."""

    can_type = False

    def __init__(self, unclear: Unclear, request: Request) -> None:
        super().__init__()
        self.unclear, self.request = unclear, request

    def prompt(self) -> str:
        if self.unclear.field != "positive":
            return str(self.unclear)
        return (
            f"{self.unclear} {_('It is the one that you want to catch, or that a score is for.')}"
        )

    def every_option(self) -> list[Option]:
        answers = self.unclear.answers
        options = [Option(shown(a), remark, self._answered(a)) for a, remark in answers.items()]
        if len(answers) > 2 and self.request.score is None:
            everyone = replace(self.request, positive=None)
            options.append(Option(_("None"), _("tell every class apart"), everyone))
        return options

    def _answered(self, answer: str) -> Request:
        if self.unclear.field == "positive":
            return replace(self.request, positive=answer)
        return replace(self.request, decimal=answer)
