"""The screen of columns, and the questions that change what one column is."""

from dataclasses import replace
from functools import cache

import numpy as np

from coursekit.i18n import _, language
from own_data.columns.choices import Choice, with_choice
from own_data.columns.doubts import DoubtKind
from own_data.columns.kinds import Kind, Unfit, kind_name
from own_data.columns.typed import TypedColumn, TypedTable
from own_data.reading.problem import shown
from own_data.reading.spelling import key_of, unaccented
from own_data.reading.table import Table
from own_data.report.warnings import doubt_text
from own_data.request import Request
from own_data.wizard.steps import Next, Option, Settle, WizardStep, examples

_LONGEST_NAME = 22
_MOST_VALUES = 50


def _to_check(column: TypedColumn) -> str:
    return (
        str(column.problem) if column.problem else " ".join(doubt_text([d]) for d in column.doubts)
    )


class ColumnsStep(WizardStep):
    def __init__(self, table: Table, request: Request, columns: TypedTable) -> None:
        super().__init__()
        self.table, self.request, self.columns = table, request, columns
        self._descriptions = cache(self._describe)  # A wide table would slow every key.
        self._features = {name for name, c in columns.items() if c.kind in Kind.features()}

    def prompt(self) -> str:
        return _("Check the columns. Untick any that is not known when you predict.")

    def heading(self) -> str:
        titles = self._descriptions(language())
        width = max(
            (len(titles[option.key][0]) for option in self.options() if option.key), default=0
        )
        name = _("column").ljust(width)
        return f"    {name}  {self._facts(' ', _('kind'), _('gaps'))}  {_('examples')}"

    def every_option(self) -> list[Option]:
        ticked = self._features - set(self.request.ignore)
        fit = _("Fit the models (features: {count})").format(count=len(ticked))
        options = [Option(fit, "", None)]
        for name, (title, facts) in self._descriptions(language()).items():
            box = "[✓]" if name in ticked else "[ ]" if name in self._features else " · "
            options.append(Option(f"{box} {title}", facts, None, name))
        return options

    def options(self) -> list[Option]:
        """The way on stays in the list, whatever is being looked for."""
        fit, *columns = self.every_option()
        if not (part := unaccented(self.typed)):
            return [fit, *columns]
        return [*(option for option in columns if part in unaccented(option.key)), fit]

    def _describe(self, _language: str) -> dict[str, tuple[str, str]]:
        descriptions = {}
        for name, column in self.columns.items():
            gaps = str(column.gap_count) if len(column.values) else ""
            mark = "!" if column.problem or column.doubts else " "
            facts = self._facts(mark, kind_name(column.kind), gaps)
            title = shown(name, _LONGEST_NAME).ljust(len(_("column")))
            descriptions[name] = title, f"{facts}  {examples(self.table.column(name))}"
        return descriptions

    def _facts(self, mark: str, kind: str, gaps: str) -> str:
        return f"{mark} {shown(kind, 17):17} {gaps:>6}"

    def remark(self) -> str:
        options = self.options()[self.position : self.position + 1]
        if options and options[0].key:
            return _to_check(self.columns[options[0].key])
        has_marks = any(column.problem or column.doubts for column in self.columns.values())
        return _("! marks a column to check. Move to it to see why.") if has_marks else ""

    def choose(self, option: Option) -> Next:
        return ColumnStep(self, self.columns[option.key]) if option.key else self.request

    def tick(self, option: Option) -> Next:
        """A column that is no feature must first be given a kind."""
        if option.key in self._features:
            self._toggle({option.key})
        return self.choose(option) if option.key and option.key not in self._features else None

    def tick_all(self) -> None:
        self._toggle({option.key for option in self.options()} & self._features)

    def _toggle(self, names: set[str]) -> None:
        ignored = set(self.request.ignore)
        ignored = ignored - names if names & ignored else ignored | names
        self.request = replace(self.request, ignore=tuple(n for n in self.columns if n in ignored))


class _AboutColumn(WizardStep):
    def __init__(self, parent: ColumnsStep, column: TypedColumn) -> None:
        super().__init__()
        self.parent, self.column, self.name = parent, column, shown(column.name)

    def remark(self) -> str:
        return _to_check(self.column)

    def _settle(self, choice: Choice) -> Settle:
        return Settle(with_choice(self.parent.request, self.column.name, choice))


class ColumnStep(_AboutColumn):
    can_type = False

    def __init__(self, parent: ColumnsStep, column: TypedColumn) -> None:
        super().__init__(parent, column)
        is_about_gaps = any(d.kind in (DoubtKind.GAP_CODE, DoubtKind.NA) for d in column.doubts)
        self._start_on("gaps" if is_about_gaps or column.problem else column.kind)

    def prompt(self) -> str:
        cells = examples(self.parent.table.column(self.column.name))
        return _("What does “{column}” hold? For example: {cells}").format(
            column=self.name, cells=cells
        )

    def every_option(self) -> list[Option]:
        column, choice = self.column, self.column.choice
        meanings = {
            Kind.NUMBER: _("amounts, where 4 is twice 2"),
            Kind.CATEGORY: _("names or codes, each with an odds ratio of its own"),
            Kind.TEXT: _("messages, which naive Bayes reads word by word"),
            Kind.GROUP: _("whose row it is: the test gets only new ones"),
            Kind.TIME: _("when it happened: the test gets the latest rows"),
        }
        options = []
        for kind, meaning in meanings.items():
            reference = choice.reference if kind is Kind.CATEGORY and column.levels else None
            changed = self._settle(choice._replace(kind=kind, reference=reference))
            options.append(
                Option(_marked(kind_name(kind), kind is column.kind), meaning, changed, kind)
            )
        unused = self._settle(Choice(is_used=False, gaps=choice.gaps))
        options.append(Option(_marked(_("leave out"), isinstance(column.kind, Unfit)), "", unused))
        if column.kind is Kind.CATEGORY and column.levels:
            step = ReferenceStep(self.parent, column)
            options.append(Option("  " + _("reference category…"), shown(column.levels[0]), step))
        codes = ", ".join(map(shown, sorted(choice.gaps))) or _("cells that mean “unknown”")
        return [
            *options,
            Option("  " + _("gap codes…"), codes, GapStep(self.parent, column), "gaps"),
        ]


class ReferenceStep(_AboutColumn):
    def prompt(self) -> str:
        prompt = _("Which category of “{column}” should the others be compared with?")
        return prompt.format(column=self.name)

    def every_option(self) -> list[Option]:
        choice = self.column.choice
        return [
            Option(shown(level), "", self._settle(choice._replace(reference=level)))
            for level in self.column.levels
        ]


class GapStep(_AboutColumn):
    def prompt(self) -> str:
        prompt = _("Which value of “{column}” means “unknown”? Choose one, or type it.")
        return prompt.format(column=self.name)

    def box_label(self) -> str:
        return _("Value")

    def options(self) -> list[Option]:
        return [self._option(self.typed)] if self.typed.strip() else self.every_option()

    def every_option(self) -> list[Option]:
        column = self.column
        values = [v for d in column.doubts if d.kind is DoubtKind.GAP_CODE for v in d.values]
        values += sorted(column.choice.gaps)
        if column.kind is Kind.CATEGORY:
            values += column.levels
        elif column.kind is Kind.NUMBER:
            values += self.parent.table.column(column.name).sampled_words
            if column.gap_count < len(column.values):
                values += [f"{end(column.values):.15g}" for end in (np.nanmax, np.nanmin)]
        distinct = {key_of(value): value for value in values}
        return [self._option(value) for value in list(distinct.values())[:_MOST_VALUES]]

    def _option(self, value: str) -> Option:
        """Choosing one that is already a gap code takes it back."""
        choice, key = self.column.choice, key_of(value)
        reference = None if key_of(choice.reference or "") == key else choice.reference
        changed = self._settle(choice._replace(gaps=choice.gaps ^ {key}, reference=reference))
        return Option(_marked(shown(value), key in choice.gaps), "", changed)


def _marked(name: str, is_marked: bool) -> str:
    return ("✓ " if is_marked else "  ") + name
