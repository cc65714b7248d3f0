"""The glossary and the formula sheet."""

from itertools import groupby

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.markup import Formula
from coursekit.course.contents import find_step
from coursekit.course.glossary import Term, terms
from coursekit.course.search import fold
from coursekit.i18n import _, language
from tui.render import theme, typeset
from tui.screens.subscreen import DocumentScreen


def glossary() -> DocumentScreen:
    return DocumentScreen(lambda: _("Glossary"), _draw_glossary)


def formula_sheet() -> DocumentScreen:
    return DocumentScreen(lambda: _("Formula sheet"), _draw_formulas)


def _lesson_of(term: Term) -> str:
    return find_step(term.lesson_step)[0].lesson.numbered_title


def _draw_glossary(size: Size) -> list[Strip]:
    entries = []
    for term in sorted(terms(language()), key=lambda term: fold(term.name)):
        name = Text.assemble((term.name, theme.ACCENT + theme.BOLD))
        if term.english != term.name:
            name.append(f"  {term.english}", theme.MUTED)
        heading = typeset.spread(name, Text(_lesson_of(term), theme.MUTED), size.width)
        entries.append([heading, *typeset.markdown(term.text, size.width)])
    return typeset.stack(entries) or typeset.plain(_("This course defines no terms."), size.width)


def _draw_formulas(size: Size) -> list[Strip]:
    parts = []
    for lesson, group in groupby((term for term in terms(language()) if term.formula), _lesson_of):
        parts.append(typeset.plain(lesson, size.width, theme.ACCENT + theme.BOLD))
        parts += [
            typeset.markdown(term.name, size.width)
            + typeset.block(Formula(term.formula or ""), size.width)
            for term in group
        ]
    return typeset.stack(parts) or typeset.plain(_("This course lists no formulas."), size.width)
