"""A panel as HTML: plots as SVG, and what is made of text as real tables."""

from collections.abc import Sequence
from html import escape
from typing import assert_never

from coursekit.authoring.charts import BarList, Figure, HeatMap, Line, Panel, Plot, Table
from coursekit.authoring.ink import Ink, Inked
from tui.paper.describe import inked, is_framed, printed_bars
from tui.paper.svg import as_svg, ink_class, line_sample

_PAGE_WIDTH, _GAP = 640, 16
_TALLEST, _SHORTEST = 190, 80


def panel_html(panel: Panel) -> str:
    plotted = sum(not all(isinstance(figure, Table) for figure in column) for column in panel) or 1
    width = (_PAGE_WIDTH - _GAP * (plotted - 1)) // plotted
    columns = []
    for column in panel:
        plots = sum(isinstance(figure, Plot) for figure in column) or 1
        height = max(min(_TALLEST, width - 60) // plots, _SHORTEST)
        figures = "".join(_figure(figure, width, height) for figure in column)
        if all(isinstance(figure, Table) for figure in column):
            columns.append(f"<div>{figures}</div>")
        else:
            columns.append(
                f'<div style="width:{100 * width / _PAGE_WIDTH - 0.2:.1f}%">{figures}</div>'
            )
    return f'<div class="panel">{"".join(columns)}</div>'


def _figure(figure: Figure, width: int, height: int) -> str:
    match figure:
        case Plot(chart):
            lined = [layer.ink for layer in chart.layers if isinstance(layer, Line)]
            return _title(chart.title, chart.legend, lined) + as_svg(figure, width, height)
        case Table():
            return _table(figure)
        case BarList():
            return _title(figure.title, figure.legend) + _bars(figure)
        case HeatMap():
            return _title(figure.title) + _heat_map(figure)
    assert_never(figure)


def _title(title: str, legend: Sequence[Inked] = (), lined: Sequence[Ink] = ()) -> str:
    keys = (
        f' <span class="{ink_class(ink)}">{line_sample(ink) if ink in lined else ""}'
        f"{escape(text)}</span>"
        for text, ink in legend
    )
    return f'<p class="key"><b>{escape(title)}</b>{"".join(keys)}</p>'


def _table(table: Table) -> str:
    rows = [
        "".join(
            f'<td class="{ink_class(ink)} {"r" if side == "r" else "l"}">{escape(text)}</td>'
            for (text, ink), side in zip(map(inked, row), table.align, strict=True)
        )
        for row in table.rows
    ]
    return _rows("framed" if is_framed(table) else "figures", rows)


def _bars(figure: BarList) -> str:
    reach = max([figure.reach, *(abs(bar.value) for bar in figure.bars)]) or 1
    zero = 50 if any(bar.value < 0 for bar in figure.bars) else 0
    rows, (shown, rest) = [], printed_bars(figure)
    for bar in shown:
        length = abs(bar.value) / reach * (100 - zero)
        start = zero - length if bar.value < 0 else zero
        outline = f"M{start:.1f} 2h{length:.1f}v6H{start:.1f}z"
        picture = (
            '<svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">'
            f'<path class="bars {ink_class(bar.ink)}" d="{outline}"/>'
            f'<path class="axis" d="M{zero} 0v10"/></svg>'
        )
        caption = escape(bar.caption or f"{bar.value:.3g}")
        label = f'<th scope="row">{escape(bar.label)}</th>'
        rows.append(f'{label}<td class="track">{picture}</td><td class="r">{caption}</td>')
    if rest:
        rows.append(f'<td colspan="3">{escape(rest)}</td>')
    return _rows("bar-list", rows)


def _heat_map(figure: HeatMap) -> str:
    rows = ["<td></td>" + "".join(f"<th>{escape(label)}</th>" for label in figure.column_labels)]
    for row, label in enumerate(figure.row_labels):
        cells = (
            f'<td class="{"right" if row == column else "missed"}" '
            f'style="--strength:{figure.strengths[row][column]:.2f}">{escape(text)}</td>'
            for column, text in enumerate(figure.cells[row])
        )
        rows.append(f'<th scope="row">{escape(label)}</th>{"".join(cells)}')
    return _rows("heat-map", rows)


def _rows(kind: str, rows: Sequence[str]) -> str:
    return f'<table class="{kind}">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
