"""Sets the projector's bars, as thick as the window allows."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.answering import UNFORESEEN
from classroom.workshop.tallies import ExerciseTally, Tally
from coursekit.authoring.markup import Question
from coursekit.i18n import _, ngettext
from tui.render import theme, typeset

_THICKEST = 4
_BASELINE, _FIGURE_CELLS = "  │", 12
_MOST_FAULTS = 3
_SOLID, _EARLIER = "█", "░"


@dataclass(frozen=True)
class _Row:
    label: list[Strip]
    shares: Sequence[tuple[int, int]]
    """A count and its total. The last is the large bar, and any before it is a thin one."""
    style: Style = theme.TEXT


def question_lines(
    question: Question,
    order: list[int],
    tallies: Sequence[Tally],
    answer: int | None,
    size: Size,
    *,
    shows_bars: bool,
) -> list[Strip]:
    """Until there is an `answer`, nothing sets the right option apart."""
    rows = []
    for badge, option, text in _options(question, order, tallies if shows_bars else [], answer):
        style = theme.TEXT if answer is None else theme.ACCENT if option == answer else theme.MUTED
        words = [line.apply_style(style) for line in typeset.markdown(text, size.width - 5)]
        mark = "✓ " if option == answer else "  "
        label = typeset.hang(words, f"{mark}{badge}", style + theme.BOLD)
        shares = [(tally.counts[option], tally.counts.total()) for tally in tallies]
        rows.append(_Row(label, shares if shows_bars else [], style))
    prompt = typeset.markdown(question.prompt, size.width)
    heading = [line.apply_style(theme.BOLD) for line in prompt]
    heading += typeset.plain(_legend(tallies), size.width, theme.MUTED)
    return _fitted(heading, rows, [], size)


def exercise_lines(title: str, tally: ExerciseTally, size: Size) -> list[Strip]:
    total = tally.passed + tally.trying + tally.not_checked
    groups = (
        (_("Passed"), tally.passed, theme.ACCENT),
        (_("Checked, and not passed yet"), tally.trying, theme.TEXT),
        (_("Here, with no check yet"), tally.not_checked, theme.MUTED),
    )
    rows = [
        _Row(typeset.plain(f"  {name}", size.width, style), [(count, total)], style)
        for name, count, style in groups
    ]
    faults = []
    for words, count in tally.faults[:_MOST_FAULTS]:
        body = typeset.markdown(words, size.width - 6)
        faults += typeset.hang(body, f"{count:4}  ", theme.WRONG + theme.BOLD)
    if faults:
        heading = _("The commonest faults, and how many people made each")
        faults[:0] = [typeset.BLANK, *typeset.plain(heading, size.width, theme.BOLD)]
    return _fitted(typeset.plain(title, size.width, theme.BOLD), rows, faults, size)


def _options(
    question: Question, order: list[int], tallies: Sequence[Tally], answer: int | None
) -> list[tuple[str, int, str]]:
    """The badge, position and text of each. A number shows only once somebody has given it."""
    options = question.options
    if not question.is_numeric:
        return [(f"{'abcde'[place]}) ", n, options[n].text) for place, n in enumerate(order)]
    given = {option for tally in tallies for option in tally.counts}
    rows = [("", n, options[n].text) for n in order if n in given or n == answer]
    return rows + ([("", UNFORESEEN, _("Other numbers"))] if UNFORESEEN in given else [])


def _legend(tallies: Sequence[Tally]) -> str:
    glyphs = (_EARLIER, _SOLID)[-len(tallies) :]
    keys = []
    for glyph, tally in zip(glyphs, tallies, strict=False):
        count = tally.counts.total()
        answers = ngettext("{count} answer", "{count} answers", count).format(count=count)
        keys.append(f"{glyph} {tally.name}: {answers}")
    return "    ".join(keys)


def _fitted(heading: list[Strip], rows: list[_Row], tail: list[Strip], size: Size) -> list[Strip]:
    """The thickest bars that fit, with gaps between them if those fit too."""
    for thickness in range(_THICKEST, 0, -1):
        for gap in (1, 0) if thickness <= 2 else (1,):
            lines = [*heading, *[typeset.BLANK] * (1 - gap)]
            for row in rows:
                lines += [*[typeset.BLANK] * gap, *row.label, *_bars(row, thickness, size.width)]
            if len(lines) + len(tail) <= size.height:
                return lines + tail
    return lines + tail


def _bars(row: _Row, thickness: int, width: int) -> list[Strip]:
    lines, room = [], width - len(_BASELINE) - _FIGURE_CELLS
    for position, (count, total) in enumerate(row.shares):
        is_latest = position == len(row.shares) - 1
        style = row.style if is_latest else theme.MUTED
        cells = max(round(room * count / total), 1) if count else 0
        bar = (_SOLID if is_latest else _EARLIER) * cells
        figure = f" {count} ({count / total:.0%})" if total else " 0"
        height = thickness if is_latest else 1
        for y in range(height):
            caption = figure if y == (height - 1) // 2 else ""
            line = Text.assemble(
                (_BASELINE, theme.FAINT), (bar, style), (caption, style + theme.BOLD)
            )
            lines.append(typeset.spread(line, Text(), width))
    return lines
