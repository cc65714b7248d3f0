"""Search across the course: its contents, the steps of its lessons, and its glossary."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from coursekit import i18n
from coursekit.authoring.markup import FIGURE, MarkupError
from coursekit.course.concepts import all_lessons
from coursekit.course.contents import Item, Lesson, course, find_step
from coursekit.course.glossary import terms
from coursekit.course.manifest import per_course
from coursekit.course.source import CourseError

_EMPHASIS = re.compile(r"[*`]")
_NOT_PROSE = re.compile(r"```(?:math|plot).*?```|```\w*|- \[[ x]\]|^- |\||-{2,}:?", re.S | re.M)
_HYPHEN = re.compile(r"-(?<=[a-z]-)(?=[a-z])")
_ENDING = re.compile(r"'s?$|(?<=[a-z]{4})e?s$")
_BEFORE, _AFTER = 24, 120


@dataclass(frozen=True)
class Place:
    item: Item
    step: int | None
    title: str
    text: str
    other_names: str = ""


_Entry = tuple[Place, str, str]
"""A place, with its names and its text folded."""
_computed: set[Lesson] = set()


def fold(text: str) -> str:
    """Without case or accents, and with one character for each of the text's."""
    return "".join(unicodedata.normalize("NFKD", c)[0].lower()[0] for c in text).replace("−", "-")


def _spelling(text: str) -> str:
    """Folded, and alike for -ize and -ise, for either apostrophe, and with or without hyphens."""
    return _HYPHEN.sub(" ", fold(text).replace("iz", "is").replace("’", "'"))


def compute_figures() -> Iterator[Lesson]:
    """Make each lesson's figures searchable in turn. All at once, they would hold up a key."""
    for lesson in all_lessons():
        if lesson not in _computed:
            _steps(lesson, i18n.language(), has_figures=True)
            _computed.add(lesson)
            yield lesson


def _prose(markdown: str) -> str:
    return " ".join(_EMPHASIS.sub("", FIGURE.sub("…", _NOT_PROSE.sub(" ", markdown))).split())


def _entry(place: Place) -> _Entry:
    return place, _spelling(f"{place.title} {place.other_names}"), _spelling(place.text)


@per_course
def _contents_and_terms(language: str) -> list[_Entry]:
    places = [Place(item, None, item.title, item.summary, item.name) for item in course().values()]
    for term in terms(language):
        names = " ".join([term.english, *term.other_names, *term.other_english_names])
        places.append(Place(*find_step(term.lesson_step), term.name, term.text, names))
    return list(map(_entry, places))


@cache
def _steps(lesson: Lesson, language: str, has_figures: bool) -> list[_Entry]:
    texts = [step.source for step in lesson.steps]
    if has_figures:
        with suppress(CourseError, MarkupError):  # The step itself says what is wrong.
            texts = list(map(lesson.text, lesson.steps))
    return [
        _entry(Place(course()[lesson.id], position, step.title, _prose(text)))
        for position, (step, text) in enumerate(zip(lesson.steps, texts, strict=True))
    ]


def index(language: str) -> Iterator[_Entry]:
    """Each part is read when it is first reached, and then kept."""
    yield from _contents_and_terms(language)
    for lesson in all_lessons():
        yield from _steps(lesson, language, has_figures=lesson in _computed)


def search(query: str, language: str) -> list[tuple[Place, str]]:
    """The places that have every word, best first, each with a stretch of its text.

    `language` must be the present one, in which lessons give their text.
    """
    # A word matches any that begins with it, so without its ending a plural finds the singular.
    words = [_ENDING.sub("", word) or word for word in _spelling(query).split()]
    if not words:
        return []
    # With the word first, `re` can jump to it. The look behind then sees that a word begins there.
    starts = [re.compile(rf"{word}(?<![a-z]{word})") for word in map(re.escape, words)]
    found, whole = [], fold(query.strip())
    for place, names, text in index(language):
        if all(start.search(names) or start.search(text) for start in starts):
            in_title = sum(bool(start.search(names)) for start in starts)
            if place.other_names == query.strip():  # An ID, typed whole.
                in_title += 1
            if len(place.title) == len(whole) and fold(place.title) == whole:
                in_title += 1
            first = starts[0].search(text)
            begin = (
                0
                if in_title or not first
                else text.rfind(" ", 0, max(first.start() - _BEFORE, 0)) + 1
            )
            excerpt = place.text[begin : begin + _AFTER]
            found.append((-in_title, place, f"…{excerpt}" if begin else excerpt))
    return [(place, excerpt) for _, place, excerpt in sorted(found, key=lambda hit: hit[0])]
