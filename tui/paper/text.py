"""A handout as plain text, with no rules, boxes or columns for a screen reader to stumble on."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import assert_never

from coursekit.authoring.markup import Code, Formula, Output, Prose
from coursekit.i18n import _
from coursekit.text import printable
from tui.paper.describe import describe
from tui.paper.markdown import as_text, wrapped
from tui.paper.parts import LETTERS, Answer, Asked, Drawing, Heading, Note, Part
from tui.render.tex import on_one_line


def write_text(parts: Iterable[Part]) -> str:
    return printable("\n\n".join(_paragraphs(parts))).strip("\n") + "\n"


def _paragraphs(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        match part:
            case Heading(level, text):
                yield f"\n{'#' * level} {text}"
            case Prose(source):
                yield as_text(source)
            case Note(text, items):
                yield _listed(text, items)
            case Formula(tex):
                yield wrapped(on_one_line(tex), _("Formula:") + " ")
            case Code(source):
                # Not indented, so that it can be copied into a file.
                yield f"{_('Code:')}\n{source}\n{_('End of code.')}"
            case Output(text):
                yield f"{_('Output:')}\n{textwrap.indent(text, '    ')}"
            case Drawing(panel, caption):
                described = (describe(figure) for column in panel for figure in column)
                figures = [_listed(lines[0], lines[1:]) for lines in described if lines]
                yield "\n".join([_("Figure:"), *figures, *([wrapped(caption)] if caption else [])])
            case Asked(prompt, options):
                lead = _("Question:") if options else _("Question, to answer with a number:")
                lettered = (as_text(text, f"{LETTERS[n]}) ") for n, text in enumerate(options))
                yield "\n".join([lead, as_text(prompt), *lettered])
            case Answer(inner):
                yield _("Answer:") + "\n" + "\n\n".join(_paragraphs(inner))
            case _:
                assert_never(part)


def _listed(text: str, items: Iterable[str]) -> str:
    return "\n".join([wrapped(text), *(wrapped(item, "- ") for item in items)])
