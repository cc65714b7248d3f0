"""Sets a verdict as lines. Much of it quotes the learner, so none of it is read as markup."""

import re

from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from coursekit.grading.verdict import Example, Mark, Status, Verdict
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.render.wording import revisit

_MARK_STYLES = {True: theme.ACCENT, False: theme.WRONG, None: theme.MUTED}
_CODE_SPAN = re.compile(r"`([^`\n]+)`")


def mark_lines(marks: list[Mark], width: int) -> list[Strip]:
    return _flow([Text(f"{m.glyph} {m.name}", _MARK_STYLES[m.passed]) for m in marks], width)


def example_lines(verdict: Verdict, width: int) -> list[Strip]:
    return typeset.quote(_example(verdict.example, width - 2)) if verdict.example else []


def verdict_lines(verdict: Verdict, width: int, *, is_pending: bool = False) -> list[Strip]:
    """The lines that it names are not quoted, since the editor marks them."""
    lines = _summary(verdict, width)
    if is_pending:
        lines += typeset.plain(_("Looking closer…"), width, theme.MUTED)
    lines += example_lines(verdict, width)
    for place in revisit(verdict):
        lines += typeset.plain(place, width, theme.MUTED)
    if verdict.output:
        if verdict.marks:
            lines += typeset.plain(_("It printed:"), width, theme.MUTED)
        lines += typeset.quote(typeset.plain(verdict.output, width - 2))
    return lines


def with_code(words: str, style: Style = theme.TEXT) -> Text:
    """What is between backticks is set as code."""
    parts = enumerate(_CODE_SPAN.split(words))
    return Text.assemble(*((part, theme.CODE if n % 2 else style) for n, part in parts))


def _summary(verdict: Verdict, width: int) -> list[Strip]:
    style = theme.ACCENT if verdict.status is Status.PASSED else theme.TEXT
    lines = []
    for number, paragraph in enumerate(verdict.summary.split("\n")):
        # Backticks in an error are the learner's or Python's, and stay as they are.
        quotes_learner = verdict.status is Status.ERROR and number == 0
        bullet = "• " if paragraph.startswith("• ") else ""
        words = paragraph.removeprefix(bullet)
        text = Text(words, style) if quotes_learner else with_code(words, style)
        lines += typeset.hang(typeset.lines(text, width - len(bullet)), bullet)
    return lines


def _example(example: Example, width: int) -> list[Strip]:
    lines = _flow([Text(entry) for entry in example.inputs], width)
    lines += typeset.plain(example.code, width, theme.CODE)
    styles = [theme.WRONG, theme.ACCENT] if example.yours else [theme.ACCENT]
    for (caption, value), style in zip(example.values(), styles, strict=False):
        body = typeset.plain(value, width - len(caption) - 1, style)
        lines += typeset.hang(body, f"{caption} ", theme.MUTED)
    return lines


def _flow(items: list[Text], width: int) -> list[Strip]:
    """Side by side, breaking between items rather than within them."""
    rows: list[Text] = []
    for item in items:
        if rows and rows[-1].cell_len + 3 + item.cell_len <= width:
            rows[-1] = Text.assemble(rows[-1], "   ", item)
        else:
            rows.append(item)
    return [line for row in rows for line in typeset.lines(row, width)]
