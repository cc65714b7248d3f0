"""Reads Markdown and Python into what Rich can set. Slow to import, and the map needs neither."""

import copy

from markdown_it import MarkdownIt
from pygments.token import Token
from rich.markdown import Markdown
from rich.syntax import ANSISyntaxTheme, Syntax
from rich.text import Text

from tui.theme import SYNTAX

_PARSER = MarkdownIt().enable("table")
_NO_TEXT = Markdown("", hyperlinks=False)
_SYNTAX_THEME = ANSISyntaxTheme(
    {
        Token.Keyword: SYNTAX["keyword"],
        Token.Operator.Word: SYNTAX["keyword"],
        Token.String: SYNTAX["string"],
        Token.Number: SYNTAX["number"],
        Token.Comment: SYNTAX["comment"],
        Token.Name.Builtin: SYNTAX["function"],
        Token.Name.Function: SYNTAX["function"],
    }
)


def prose(source: str) -> Markdown:
    # Rich builds a parser for each text, which takes longer than setting a paragraph.
    document = copy.copy(_NO_TEXT)
    document.parsed = _PARSER.parse(source)
    return document


def python(source: str) -> Text:
    code = Syntax(source, "python", theme=_SYNTAX_THEME).highlight(source)
    code.rstrip()
    return code
