"""Search across the course: its contents, the steps of its lessons, and its glossary."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lessons.course import Item, Kind, course, find_step
from lessons.glossary import terms

_FIGURE = re.compile(r"\{\{.*?\}\}")
_EMPHASIS = re.compile(r"[*`]")
_NOT_PROSE = re.compile(r"```(?:math|plot).*?```|```\w*|- \[[ x]\]|\||-{2,}:?", re.S)
_BEFORE, _AFTER = 24, 120


@dataclass(frozen=True)
class Place:
    item: Item
    step: int | None
    title: str
    text: str
    other_names: str = ""


def fold(text: str) -> str:
    """Without case or accents, and with one character for each of the text's."""
    return "".join(unicodedata.normalize("NFKD", c)[0].lower()[0] for c in text)


def _prose(markdown: str) -> str:
    """Figures are left out: computing every lesson's would hold up the first key."""
    return " ".join(_EMPHASIS.sub("", _FIGURE.sub("…", _NOT_PROSE.sub(" ", markdown))).split())


def _places(language: str) -> Iterator[Place]:
    for item in course().values():
        yield Place(item, None, item.title, item.summary, item.id)
    for term in terms(language):
        yield Place(*find_step(term.lesson_step), term.name, term.definition, term.english)
    for item in (item for item in course().values() if item.kind is Kind.LESSON):
        for position, step in enumerate(item.lesson.steps):
            yield Place(item, position, step.title, _prose(step.source))


@cache
def _index(language: str) -> list[tuple[Place, str, str]]:
    return [(p, fold(f"{p.title} {p.other_names}"), fold(p.text)) for p in _places(language)]


def search(query: str, language: str) -> list[tuple[Place, str]]:
    """The places that have every word, best first, each with a stretch of its text."""
    words = fold(query).split()
    starts = [re.compile(rf"(?<![a-z]){re.escape(word)}") for word in words]
    found = []
    for place, names, text in _index(language) if words else ():
        if all(start.search(names) or start.search(text) for start in starts):
            in_title = sum(bool(start.search(names)) for start in starts)
            in_title += place.other_names == query.strip()  # An ID, typed whole.
            first = starts[0].search(text)
            begin = (
                0
                if in_title or not first
                else text.rfind(" ", 0, max(first.start() - _BEFORE, 0)) + 1
            )
            found.append((-in_title, place, "…" * bool(begin) + place.text[begin : begin + _AFTER]))
    return [(place, excerpt) for _, place, excerpt in sorted(found, key=lambda hit: hit[0])]
