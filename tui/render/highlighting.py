"""Colours Python for Rich. Slow to import, and only a page with code needs it."""

from pygments.lexers.python import PythonLexer
from pygments.token import Token
from rich.syntax import ANSISyntaxTheme, Syntax
from rich.text import Text

from tui.render.theme import SYNTAX

_LEXER = PythonLexer(stripnl=False, tabsize=4)  # The first one made compiles all its patterns.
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


def python(source: str) -> Text:
    code = Syntax(source, _LEXER, theme=_SYNTAX_THEME).highlight(source)
    code.rstrip()
    return code
