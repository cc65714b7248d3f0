"""The terms and formulas of the course, from each lesson's `glossary.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache

from coursekit.course.concepts import all_lessons
from coursekit.i18n import SOURCE_LANGUAGE


@dataclass(frozen=True)
class Term:
    name: str
    english: str
    definition: str
    formula: str | None
    lesson_step: str


@cache
def terms(language: str) -> list[Term]:
    """In the order of the course."""
    found = []
    for lesson in all_lessons():
        for entry in tomllib.loads((lesson.folder / "glossary.toml").read_text("utf-8"))["term"]:
            words = entry[language]
            found.append(
                Term(
                    words["name"],
                    entry[SOURCE_LANGUAGE]["name"],
                    words["definition"],
                    words.get("formula", entry.get("formula")),
                    f"{lesson.id}/{entry['step']}",
                )
            )
    return found
