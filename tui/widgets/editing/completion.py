"""The names that could finish the one being typed."""

import keyword
import re
from collections.abc import Iterable

from tui.widgets.editing import library
from tui.widgets.editing.source import Source

_FEWEST_LETTERS = 2
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_ATTRIBUTE = re.compile(r"(\w*)\.([^\W\d]\w*)")
_METHOD = re.compile(r"\bdef +(\w+) *\( *self\b")
_NEW_NAME = re.compile(r"\b(?:def|class|as|for) +\w*\Z")
_BUILT_IN = "range len sum min max abs enumerate zip float int list dict set sorted print round"
_PYTHON = ["return", *_BUILT_IN.split(), *keyword.kwlist]


def completions(source: Source) -> list[str]:
    """What is missing from each name that fits, likeliest first. Nothing if it is whole already."""
    owner, dot, begun = source.name_at_cursor.rpartition(".")
    is_inside_a_word = re.match(r"\w", source.after)
    if source.is_in_prose or is_inside_a_word or _NEW_NAME.search(source.before[-100:]):
        return []
    if len(begun) < (1 if dot else _FEWEST_LETTERS) or owner[:1].isdigit():
        return []
    before = source.before.removesuffix(begun)
    if not dot:
        names = [*reversed(_NAME.findall(before)), *_NAME.findall(source.after), *_PYTHON]
    else:
        names = list(_members(source, owner, f"{before}\n{source.after}"))
    if begun in names:
        return []
    return [name.removeprefix(begun) for name in dict.fromkeys(names) if name.startswith(begun)]


def _members(source: Source, owner: str, code: str) -> Iterable[str]:
    if module := source.full_name(owner):
        return library.members(module)
    attributes = _ATTRIBUTE.findall(code)
    used = [name for whose, name in attributes if whose == owner]
    # What any other name holds is unknown without running the code. It is usually an array.
    return [*used, *(_METHOD.findall(code) if owner == "self" else library.ARRAY_MEMBERS)]
