"""Arrays drawn as grids. A number that broadcasting copies is faint, and in brackets."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import Panel, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator

_ = translator(__file__)

X = np.array([[1, 2, 5], [3, 6, 7]])
S = np.array([[1, 3], [2, 8]])


def grid(
    name: str, array: ArrayLike, sign: str = "", stretched_to: tuple[int, int] | None = None
) -> list[Table]:
    """A column of a panel: the array's name, its numbers after the sign, and its shape."""
    own = np.atleast_2d(array)
    shown = np.broadcast_to(own, stretched_to or own.shape)

    def cell(row: int, column: int) -> Inked:
        text = f"{shown[row, column]:g}".replace("-", "−")
        if row < own.shape[0] and column < own.shape[1]:
            return Inked(f"{text:>2} ", Ink.ACCENT if stretched_to else Ink.TEXT)
        return Inked(f"({text})", Ink.MUTED)

    columns = range(shown.shape[1])

    def framed(lead: str, edges: str, cells: list[Inked]) -> list[Inked]:
        return [
            Inked(lead, Ink.TEXT),
            Inked(edges[0], Ink.MUTED),
            *cells,
            Inked(edges[1], Ink.MUTED),
        ]

    blanks = [Inked("", Ink.TEXT) for _column in columns]
    rows = [
        framed(sign if row == 0 else "", "││", [cell(row, column) for column in columns])
        for row in range(len(shown))
    ]
    rows = [framed(" ", "┌┐", blanks), *rows, framed(" ", "└┘", blanks)]
    shape = _("shape {shape}").format(shape=np.shape(array))
    return [
        Table("l", [[f"  {name}"], [Inked(f"  {shape}", Ink.MUTED)]], fills_width=False),
        Table("r" * len(rows[0]), rows, fills_width=False),
    ]


def selection() -> Panel:
    x, y = np.array([5, 8, 2, 9, 4]), np.array([1, 0, 1, 1, 0])
    inks = [Ink.ACCENT if is_kept else Ink.MUTED for is_kept in y == 1]
    kept = [str(value) if label == 1 else "" for value, label in zip(x, y, strict=True)]
    rows: list[list[str | Inked]] = [
        ["x", *map(str, x)],
        ["y", *map(str, y)],
        ["y == 1", *map(Inked, map(str, y == 1), inks)],
        ["x[y == 1]", *map(Inked, kept, inks)],
    ]
    return [[Table("lrrrrr", rows)]]


def axes() -> Panel:
    return [
        grid("X", X),
        grid("X.sum(axis=0)  ↓", X.sum(axis=0)),
        grid("X.sum(axis=1)  →", X.sum(axis=1)),
    ]


def broadcast() -> Panel:
    means = X.mean(axis=0)
    return [
        grid("X", X),
        grid("X.mean(axis=0)", means, "−", (2, 3)),
        grid(_("the result"), X - means, "="),
    ]


def division(name: str, keepdims: bool) -> Panel:
    sums = S.sum(axis=1, keepdims=keepdims)
    return [grid("S", S), grid(name, sums, "/", (2, 2)), grid(_("the result"), S / sums, "=")]


PICTURES = {
    "select": selection,
    "axis": axes,
    "broadcast": broadcast,
    "sums": lambda: [grid("S", S), grid("S.sum(axis=1)", S.sum(axis=1))],
    "trap": lambda: division(_("the sums, flat"), keepdims=False),
    "keepdims": lambda: division(_("the sums, as a column"), keepdims=True),
}
