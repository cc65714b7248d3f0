"""Reads Markdown and Python into what Rich can set. Slow to import, and the map needs neither."""

from pygments.token import Token
from rich.markdown import Markdown
from rich.syntax import ANSISyntaxTheme, Syntax
from rich.text import Text

from tui.render.theme import SYNTAX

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
    return Markdown(source, hyperlinks=False)


def python(source: str) -> Text:
    code = Syntax(source, "python", theme=_SYNTAX_THEME).highlight(source)
    code.rstrip()
    return code
