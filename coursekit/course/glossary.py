"""The terms and formulas of the course, from each lesson's `glossary.toml`."""

from dataclasses import dataclass

from coursekit.course.concepts import all_lessons
from coursekit.course.contents import Lesson
from coursekit.course.manifest import per_course
from coursekit.course.source import Table, in_language, read_tables
from coursekit.i18n import SOURCE_LANGUAGE, _


@dataclass(frozen=True)
class Term:
    name: str
    english: str
    definition: str
    formula: str | None
    lesson_step: str
    other_names: tuple[str, ...] = ()
    other_english_names: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The definition, and the term's other names."""
        if not self.other_names:
            return self.definition
        return f"{self.definition} " + _("Also: {names}.").format(names=", ".join(self.other_names))


@per_course
def terms(language: str) -> list[Term]:
    """In the order of the course."""
    return [term for lesson in all_lessons() for term in terms_of(lesson, language)]


def terms_of(lesson: Lesson, language: str) -> list[Term]:
    if "glossary.toml" not in lesson.folder.files:
        return []
    entries = read_tables(lesson.folder.path / "glossary.toml", "term")
    return [_term(lesson, entry, language) for entry in entries]


def _term(lesson: Lesson, entry: Table, language: str) -> Term:
    """Its words are under `en.`, `es.` and so on, or else in the entry itself."""
    translations = {
        code: entry.table(code) for code, value in entry.values.items() if isinstance(value, dict)
    } or {language: entry}
    words, english = (in_language(translations, code) for code in (language, SOURCE_LANGUAGE))
    return Term(
        words.get("name", str),
        english.get("name", str),
        words.get("definition", str),
        words.get("formula", str, entry.get("formula", str, "")) or None,
        f"{lesson.id}/{entry.get('step', str, lesson.steps[0].id)}",
        tuple(words.texts("also", [])),
        tuple(english.texts("also", [])),
    )
