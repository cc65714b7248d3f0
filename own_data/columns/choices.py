"""What a request says about each column."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from coursekit.i18n import _
from own_data.columns.kinds import Kind
from own_data.reading.problem import DataError, shown
from own_data.reading.spelling import key_of
from own_data.reading.table import Column, Table
from own_data.request import Request


class Choice(NamedTuple):
    kind: Kind | None = None
    """None leaves it to the cells."""
    is_used: bool | None = None
    """True insists on a column that looks unfit."""
    gaps: frozenset[str] = frozenset()
    reference: str | None = None
    decimal: str | None = None


def choices(table: Table, request: Request) -> dict[Column, Choice]:
    def columns(names: Iterable[str | None]) -> set[Column]:
        return {table.column(name) for name in names if name is not None}

    kinds: dict[Column, Kind] = {}
    label, ignored = table.column(request.label), columns(request.ignore)
    for kind, names in _named_kinds(request).items():
        for column in columns(names):
            is_the_label = column is label and kind is not Kind.CATEGORY
            if kinds.setdefault(column, kind) is not kind or is_the_label:
                problem = _("“{column}” has been given two roles. Choose one.")
                raise DataError(problem.format(column=shown(column.name)))
    wanted = None if request.features is None else columns(request.features)
    gaps = [split_setting(table, text) for text in request.gaps]
    references = dict(split_setting(table, text) for text in request.references)
    if None in references:
        problem = _("“{text}” must name a column and its reference category, as in plan=basic.")
        raise DataError(problem.format(text=shown(references[None])))

    def is_used(column: Column) -> bool | None:
        if kinds.get(column) in (Kind.GROUP, Kind.TIME):
            return True
        if column in ignored:
            return False
        if wanted is not None:
            return column in wanted
        return True if column in kinds else None

    return {
        column: Choice(
            kinds.get(column),
            is_used(column),
            frozenset(key_of(value) for where, value in gaps if where in (None, column)),
            references.get(column),
            request.decimal,
        )
        for column in table.columns
    }


def in_own_names(table: Table, request: Request) -> Request:
    """The same choices, said column by column, with each spelled as the table spells it."""
    plain = Request(request.label, positive=request.positive, decimal=request.decimal)
    for column, choice in choices(table, request).items():
        if choice != Choice(decimal=request.decimal):
            plain = with_choice(plain, column.name, choice)
    return replace(plain, can_ask=request.can_ask)


def with_choice(request: Request, name: str, choice: Choice) -> Request:
    """For a request that is `in_own_names`. Only one column can be the group, or the time."""

    def listing(names: tuple[str, ...], belongs: bool) -> tuple[str, ...]:
        others = tuple(other for other in names if other != name)
        return (*others, name) if belongs else others

    def only(holder: str | None, kind: Kind) -> str | None:
        return name if choice.kind is kind else None if holder == name else holder

    def settings(texts: tuple[str, ...], values: Iterable[str | None]) -> tuple[str, ...]:
        others = (text for text in texts if not text.startswith(name + "="))
        return (*others, *(f"{name}={value}" for value in values if value is not None))

    return replace(
        request,
        ignore=listing(request.ignore, choice.is_used is False),
        numeric=listing(request.numeric, choice.kind is Kind.NUMBER),
        categorical=listing(request.categorical, choice.kind is Kind.CATEGORY),
        text=listing(request.text, choice.kind is Kind.TEXT),
        group=only(request.group, Kind.GROUP),
        time=only(request.time, Kind.TIME),
        gaps=settings(request.gaps, sorted(choice.gaps)),
        references=settings(request.references, [choice.reference]),
    )


def _named_kinds(request: Request) -> dict[Kind, tuple[str, ...]]:
    return {
        Kind.NUMBER: request.numeric,
        Kind.CATEGORY: request.categorical,
        Kind.TEXT: request.text,
        Kind.GROUP: () if request.group is None else (request.group,),
        Kind.TIME: () if request.time is None else (request.time,),
    }


def split_setting(table: Table, text: str) -> tuple[Column | None, str]:
    """`COLUMN=VALUE`, or a value alone. The name and the value may have = signs of their own."""
    for column in table.columns:
        if text.startswith(column.name + "="):
            return column, text[len(column.name) + 1 :]
    name, sign, value = text.partition("=")
    return (table.column(name), value) if sign and any(map(str.isalnum, name)) else (None, text)
