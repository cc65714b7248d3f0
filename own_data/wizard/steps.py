"""The questions that lead to a study. Each is a list to choose from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coursekit.i18n import _
from own_data.analysis.columns import Unfit, first_impression, reason
from own_data.analysis.request import Request
from own_data.reading.problem import Unclear, shown
from own_data.reading.spelling import unaccented
from own_data.reading.table import Column, Table

_FEW_CLASSES = 5


class Read(NamedTuple):
    """Read this file, or the bundled data for None. With a request, go on to study it."""

    path: Path | None
    request: Request | None = None


class Option(NamedTuple):
    name: str
    remark: str
    leads_to: "Read | Request | WizardStep | None"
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

    def box_label(self) -> str:
        return _("Find")

    def options(self) -> Sequence[Option]:
        part, every = unaccented(self.typed), self.every_option()
        found = [option for option in every if not part or part in unaccented(option.name)]
        return sorted(found, key=lambda option: bool(part) and part != unaccented(option.name))

    def type(self, text: str) -> None:
        self.typed, self.position = text, 0

    def choose(self, option: Option) -> "Read | Request | WizardStep | None":
        return option.leads_to

    def _start_on(self, key: str | None) -> None:
        self.position = next((n for n, o in enumerate(self.options()) if o.key == key), 0)


def _describe(column: Column) -> str:
    return "  ".join([shown(cell, 20) for cell in column.sample[:6] if cell.strip()][:5])


class _ColumnStep(WizardStep):
    def __init__(self, table: Table, request: Request, left_out: Mapping[str, Unfit]) -> None:
        """`request` holds the answers so far, and earlier ones for the questions to come.

        `left_out` is from the last study of this table, which read every row.
        """
        super().__init__()
        self.table, self.request, self.left_out = table, request, left_out

    def _others(self) -> list[Column]:
        return [column for column in self.table.columns if column.name != self.request.label]


class LabelStep(_ColumnStep):
    def __init__(self, table: Table, request: Request, left_out: Mapping[str, Unfit]) -> None:
        super().__init__(table, request, left_out)
        # A label has few values, and tends to come late.
        likely = [c.name for c in table.columns if 1 < len(c.sampled_numbers) <= _FEW_CLASSES]
        self._start_on(request.label or (likely[-1] if likely else None))

    def prompt(self) -> str:
        return _("Which column is the label: the true class of each row?")

    def every_option(self) -> list[Option]:
        return [Option(shown(c.name), _describe(c), None, c.name) for c in self.table.columns]

    def choose(self, option: Option) -> WizardStep:
        is_same = option.key == self.request.label
        request = self.request if is_same else Request(option.key, decimal=self.request.decimal)
        return ScoreStep(self.table, request, self.left_out)


class ScoreStep(_ColumnStep):
    def __init__(self, table: Table, request: Request, left_out: Mapping[str, Unfit]) -> None:
        super().__init__(table, request, left_out)
        self._start_on(request.score)

    def prompt(self) -> str:
        return _("Does a column hold a model's scores to evaluate, such as probabilities?")

    def every_option(self) -> list[Option]:
        fit = Option(_("No: fit models"), _("naive Bayes and logistic regression"), None)
        return [fit] + [
            Option(shown(c.name), _describe(c), None, c.name)
            for c in self._others()
            if any(c.sampled_numbers.values())
        ]

    def choose(self, option: Option) -> Request | WizardStep:
        if not option.key:
            return FeatureStep(self.table, replace(self.request, score=None), self.left_out)
        percent = self.request.percent if option.key == self.request.score else None
        return replace(self.request, score=option.key, percent=percent)


class FeatureStep(_ColumnStep):
    def __init__(self, table: Table, request: Request, left_out: Mapping[str, Unfit]) -> None:
        super().__init__(table, request, left_out)
        self._doubts = {column.name: first_impression(column) for column in self._others()}
        self._doubts |= {
            name: why
            for name, why in left_out.items()
            if name in self._doubts and why in (Unfit.IDENTIFIER, Unfit.MOSTLY_GAPS)
        }
        self._usual = {name for name, doubt in self._doubts.items() if not doubt}
        wanted = self._usual - set(request.ignore) if request.features is None else request.features
        self.ticked = set(wanted) & self._doubts.keys()

    def prompt(self) -> str:
        prompt = _("Which features? Untick any that is only known after the label.")
        return f"{prompt} {len(self.ticked)}/{len(self._doubts)}"

    def every_option(self) -> list[Option]:
        return [
            Option(
                shown(c.name),
                reason(why) if (why := self._doubts[c.name]) else _describe(c),
                None,
                c.name,
            )
            for c in self._others()
        ]

    def toggle(self, names: set[str]) -> None:
        self.ticked = self.ticked - names if names <= self.ticked else self.ticked | names

    def choose(self, option: Option) -> Request:
        """Unticking leaves the study free to drop more. Ticking a doubtful column insists."""
        if self.ticked <= self._usual:
            unticked = tuple(name for name in self._doubts if name in self._usual - self.ticked)
            return replace(self.request, features=None, ignore=unticked)
        features = tuple(name for name in self._doubts if name in self.ticked)
        return replace(self.request, features=features, ignore=())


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
