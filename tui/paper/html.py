"""A handout as one HTML file that needs nothing else, and runs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import assert_never

from coursekit.authoring.markup import Code, Formula, Output, Prose
from coursekit.i18n import _, language
from coursekit.text import printable
from tui.paper.html_figures import panel_html
from tui.paper.markdown import as_html
from tui.paper.mathml import as_mathml
from tui.paper.parts import Answer, Asked, Drawing, Heading, Note, Part

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
{body}
</main>
</body>
</html>
"""


def write_html(title: str, parts: Sequence[Part]) -> str:
    body = [*_contents(title, parts), *_elements(parts)]
    style = Path(__file__).with_name("handout.css").read_text("utf-8")
    page = _PAGE.format(language=language(), title=escape(title), style=style, body="\n".join(body))
    return printable(page)


def _contents(title: str, parts: Sequence[Part]) -> Iterator[str]:
    links = [
        f'<li class="{"lesson" if part.is_lesson else "under"}">'
        f'<a href="#part-{position}">{escape(part.text)}</a></li>'
        for position, part in enumerate(parts)
        if isinstance(part, Heading) and part.level == 1
    ]
    if len(links) > 1:
        yield f"<nav><h1>{escape(title)}</h1><ul>{''.join(links)}</ul></nav>"


def _elements(parts: Iterable[Part]) -> Iterator[str]:
    for position, part in enumerate(parts):
        match part:
            case Heading(level, text):
                yield f'<h{level} id="part-{position}">{escape(text)}</h{level}>'
            case Prose(source):
                yield as_html(source)
            case Note(text, ()):
                yield f"<p>{escape(text)}</p>"
            case Note(text, items):
                listed = "".join(f"<li>{escape(item)}</li>" for item in items)
                yield f'<div class="aside"><p>{escape(text)}</p><ul>{listed}</ul></div>'
            case Formula(tex):
                yield f'<div class="formula">{as_mathml(tex)}</div>'
            case Code(source):
                yield f"<pre><code>{escape(source)}</code></pre>"
            case Output(text):
                yield f'<pre class="output"><samp>{escape(text)}</samp></pre>'
            case Drawing(panel, caption):
                below = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
                yield f"<figure>{panel_html(panel)}{below}</figure>"
            case Asked(prompt, options):
                listed = "".join(f"<li>{as_html(option)}</li>" for option in options)
                space = f"<ol>{listed}</ol>" if options else f'<p class="blank">{_("Answer:")}</p>'
                yield f'<div class="question">{as_html(prompt)}{space}</div>'
            case Answer(inner):
                yield f'<div class="answer">{"".join(_elements(inner))}</div>'
            case _:
                assert_never(part)
