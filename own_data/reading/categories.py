"""A column as categories. Spellings that differ in case, spacing or a full stop are one."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Counts
from own_data.reading.spelling import (
    DASHES,
    GAPS,
    NO,
    NUMBER_GAPS,
    YES,
    key_of,
    tidied,
    written_number,
)
from own_data.reading.table import Column

GAP = -1
_MOST_SPELLINGS = 10_000
_REGIONS = frozenset({"eu", "as", "af", "oc", "sa", "an", "emea", "apac", "latam"})
"""Among these, NA is North America."""


class Categories(NamedTuple):
    keys: list[str]
    """Sorted, numbers by their value."""
    names: list[str]
    """The commonest spelling of each."""
    codes: Counts

    @property
    def sizes(self) -> Counts:
        return np.bincount(self.codes[self.codes != GAP], minlength=len(self.keys))

    def find(self, typed: str) -> int | None:
        key = key_of(typed)
        same = next((words for words in (YES, NO) if key in words and key not in self.keys), {key})
        found = [code for code, own in enumerate(self.keys) if own in same]
        return found[0] if len(found) == 1 else None

    @property
    def evident_positive(self) -> int | None:
        """Of two categories, the one that plainly says yes."""
        if len(self.keys) == 2:
            for code, (yes, no) in enumerate((self.keys, self.keys[::-1])):
                denials = [f"{word}{gap}{yes}" for word in ("no", "not", "non") for gap in " _-"]
                if (yes in YES and no in NO) or (yes, no) == ("1", "-1") or no in denials:
                    return code
        return None


def read_categories(column: Column, named: str | None = None) -> Categories | None:
    """None if there are far too many. What the user has `named` as a category is not a gap."""
    texts, positions = column.cells.distinct()
    if len(texts) > _MOST_SPELLINGS:
        return None
    keys = [key_of(text) for text in texts]
    present = set(keys) - (_gaps_among(set(keys)) - {key_of(named) if named else None})
    commonest_first = np.argsort(-np.bincount(positions), kind="stable").tolist()
    # Letters alone could be other things, such as the answers S, N and V.
    has_words = any(len(key) > 1 for key in present)
    if has_words and _are_yes_and_no(present):
        keys = _yes_or_no(keys, present, commonest_first)
        present &= set(keys)
    ordered = sorted(present, key=_order)
    names = {keys[n]: tidied(texts[n]) for n in commonest_first[::-1]}
    code_of = {key: code for code, key in enumerate(ordered)}
    return Categories(
        ordered,
        [key if written_number(key) else _name(key, names[key]) for key in ordered],
        np.array([code_of.get(key, GAP) for key in keys])[positions],
    )


def _gaps_among(keys: set[str]) -> frozenset[str]:
    others = keys - NUMBER_GAPS
    if "+" in others:
        return GAPS
    if _are_yes_and_no(others):
        return NUMBER_GAPS
    return (GAPS | DASHES) - ({"na"} if others and others <= _REGIONS else set())


def _are_yes_and_no(keys: set[str]) -> bool:
    return keys <= YES | NO and bool(keys & YES and keys & NO)


def _name(key: str, spelling: str) -> str:
    return spelling if key_of(spelling) == key else key


def _yes_or_no(keys: list[str], present: set[str], commonest_first: list[int]) -> list[str]:
    """Every way of saying yes becomes the commonest one, and so does every no."""
    yes, no = (next(keys[n] for n in commonest_first if keys[n] in present & w) for w in (YES, NO))
    return [key if key not in present else yes if key in YES else no for key in keys]


def _order(key: str) -> tuple[float, str]:
    number = written_number(key)
    return min(number.values.values()) if number else np.inf, key
