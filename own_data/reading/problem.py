"""What is wrong with someone's data, in one line."""

from collections.abc import Iterable

from coursekit.text import printable, shorten

_LONGEST_QUOTE = 40
_MOST_LISTED = 8


class DataError(Exception):
    def __init__(self, message: str, option: str = "") -> None:
        """`option` says how to put it right on the command line."""
        super().__init__(message)
        self.option = option


class Unclear(DataError):
    """The data can be read in several ways, and only its owner knows which."""

    def __init__(self, message: str, option: str, field: str, answers: dict[str, str]) -> None:
        """`answers` gives each value that the request's `field` may take, with a remark."""
        super().__init__(message, option)
        self.field, self.answers = field, answers


def shown(text: str, limit: int = _LONGEST_QUOTE) -> str:
    """A cell or a name, made safe and short enough for one line of a terminal."""
    return shorten(" ".join(printable(text[: 4 * limit]).split()), limit)


def listed(names: Iterable[object], most: int = _MOST_LISTED, limit: int = _LONGEST_QUOTE) -> str:
    every = list(names)
    rest = f" (+{len(every) - most})" if len(every) > most else ""
    return ", ".join(shown(str(name), limit) for name in every[:most]) + rest
