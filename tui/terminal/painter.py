"""Writes to the terminal only the cells that differ from what it already shows.

Textual rewrites a changed line from the edge of its widget, and spells out both colours for each
segment. Over SSH that is several times the bytes that a key needs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

from tui.terminal.crashes import QuietCrashApp


class Pen(NamedTuple):
    """A style, as parameters of the terminal's escape sequence."""

    effects: str = ""
    colour: str = "39"
    background: str = "49"


Cell = tuple[str, Pen]
_RESET = "\x1b[0m"
# Moving the cursor takes about as many bytes as writing this many cells again.
_SHORTEST_JUMP = 4


class Painter:
    """Remembers each cell that it has sent to a terminal of one size."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self._shown: list[list[Cell | None]] = [[None] * size.width for _ in range(size.height)]
        self._strips: list[dict[int, Strip]] = [{} for _ in range(size.height)]
        """Those that each row shows whole, by column. Most are sent to be painted again."""

    def paint(self, pieces: Iterable[tuple[int, int, Strip]], console: Console) -> str:
        """What to write for each strip to show at its (x, y)."""
        system = COLOR_SYSTEMS[console.color_system or "truecolor"]
        output, pen = [], Pen()
        for x, y, strip in pieces:
            if not self._is_news(x, y, strip):
                continue
            cells = [cell for segment in strip for cell in _cells(segment, system)]
            row, end = self._shown[y], x + strip.cell_length
            if None in cells:  # Only the terminal knows how it fits these into cells.
                output.append(f"\x1b[{y + 1};{x + 1}H{_RESET}{strip.render(console)}")
                row[x:end], pen = [None] * (end - x), Pen()
                continue
            for start, stop in _runs(compress(count(), map(ne, cells, row[x:end]))):
                output.append(f"\x1b[{y + 1};{x + start + 1}H")
                for character, wanted in filter(None, cells[start:stop]):
                    if wanted != pen:
                        output.append(_change(pen, wanted))
                        pen = wanted
                    output.append(character)
            row[x:end] = cells
        if pen != Pen():
            output.append(_RESET)
        return "".join(output)

    def _is_news(self, x: int, y: int, strip: Strip) -> bool:
        if x in self._strips[y] and self._strips[y][x] == strip:
            return False
        self._strips[y] = {
            start: other
            for start, other in self._strips[y].items()
            if start >= x + strip.cell_length or start + other.cell_length <= x
        } | {x: strip}
        return True


def _runs(columns: Iterable[int]) -> list[list[int]]:
    """A [start, stop] for each group of nearby columns."""
    runs: list[list[int]] = []
    for column in columns:
        if runs and column - runs[-1][1] < _SHORTEST_JUMP:
            runs[-1][1] = column + 1
        else:
            runs.append([column, column + 1])
    return runs


@lru_cache(maxsize=512)
def _cells(segment: Segment, system: ColorSystem) -> list[Cell | None]:
    """None stands for a character that is wide, or that joins the one before it."""
    pen = _pen(segment.style or Style.null(), system)
    cells = {c: (c, pen) if cell_len(c) == 1 else None for c in set(segment.text)}
    return [cells[character] for character in segment.text]


@lru_cache(maxsize=512)
def _pen(style: Style, system: ColorSystem) -> Pen:
    return Pen(
        Strip.render_ansi(style.without_color, system),
        ";".join(_shortest(style.color, system).get_ansi_codes()),
        ";".join(_shortest(style.bgcolor, system).get_ansi_codes(foreground=False)),
    )


def _shortest(colour: Color | None, system: ColorSystem) -> Color:
    """Most of our colours are among xterm's 256, whose codes are half as long."""
    colour = (colour or Color.default()).downgrade(system)
    numbered = colour.downgrade(ColorSystem.EIGHT_BIT) if colour.triplet else colour
    return numbered if numbered.get_truecolor() == colour.get_truecolor() else colour


@lru_cache(maxsize=512)
def _change(old: Pen, new: Pen) -> str:
    codes = []
    if old.effects and old.effects != new.effects:
        codes, old = ["0"], Pen()
    codes += [code for before, code in zip(old, new, strict=True) if code != before]
    return f"\x1b[{';'.join(codes)}m"


def _pieces(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        yield from ((0, y, Strip.join(line)) for y, line in enumerate(update.strips))
        return
    for y, start, stop in update.spans:
        for x, strip in update.chops[y].items():
            # Outside the spans, a chop may hold what lies behind a widget.
            if strip is not None and x < stop and x + strip.cell_length > start:
                yield x, y, strip


@dataclass
class _Painted(CompositorUpdate):
    output: str

    def render_segments(self, console: Console) -> str:
        return self.output


class PaintingApp(QuietCrashApp, inherit_bindings=False):
    """An app whose output goes through a `Painter`."""

    _painter: Painter | None = None

    def on_load(self) -> None:
        # Each new screen is written whole, which also wipes away anything that others printed.
        for signal in (self.app_resume_signal, self.screen_change_signal):
            signal.subscribe(self, self._forget_terminal, immediate=True)

    def on_resize(self) -> None:
        self._forget_terminal()

    def _forget_terminal(self, *_details: object) -> None:
        self._painter = None

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        is_dropped = self._batch_count or self.is_headless
        if isinstance(renderable, LayoutUpdate | ChopsUpdate) and not is_dropped:
            if self._painter is None or self._painter.size != screen.outer_size:
                self._painter = Painter(screen.outer_size)
            output = self._painter.paint(_pieces(renderable), self.console)
            renderable = _Painted(output) if output else None
        super()._display(screen, renderable)
