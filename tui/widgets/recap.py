"""Fills the foot of a tall window with the terms that the learner met last."""

from functools import lru_cache

from rich.text import Text
from textual.strip import Strip

from coursekit.course.contents import Lesson
from coursekit.course.glossary import Term, terms
from coursekit.course.source import CourseError
from coursekit.i18n import _, language
from tui.render import theme, typeset

_LEAST_ROWS = 8
_MOST_TERMS = 10


def recap(lesson: Lesson, position: int, width: int, rows: int) -> list[Strip]:
    """Exactly this many rows, or none. Only earlier steps count, so it gives no answer away."""
    if rows < _LEAST_ROWS:
        return []
    lines: list[Strip] = []
    for term in _latest_terms(lesson, position, language()):
        entry = _entry(term, width)
        if len(lines) + len(entry) + 3 > rows:
            break
        lines += entry
    if not lines:
        return []
    heading = f"{_('Recent terms')} ".ljust(width, "─")
    lines = typeset.plain(heading, width, theme.FAINT)[:1] + lines
    return [typeset.BLANK] * (rows - len(lines)) + lines


@lru_cache(maxsize=8)
def _latest_terms(lesson: Lesson, position: int, language: str) -> list[Term]:
    """The newest first."""
    try:
        known = terms(language)
    except CourseError:  # The glossary screen says what is wrong.
        return []
    places = {f"{lesson.id}/{step.id}": n for n, step in enumerate(lesson.steps)}
    own = [n for n, term in enumerate(known) if term.lesson_step in places]
    met = [known[n] for n in own if places[known[n].lesson_step] < position]
    met.sort(key=lambda term: places[term.lesson_step])
    earlier = known[: own[0]] if own and not lesson.is_primer else []
    return (earlier + met)[::-1][:_MOST_TERMS]


@lru_cache(maxsize=32)
def _entry(term: Term, width: int) -> list[Strip]:
    name, definition = typeset.spelled(term.name), typeset.spelled(term.definition)
    text = Text.assemble((name, theme.BOLD), f": {definition}", style=theme.MUTED)
    first, *rest = typeset.lines(text, width - 2)
    return [first, *typeset.hang(rest, "  ")]
