"""A column as categories. Spellings of one word, such as `Gold` and `gold.`, are one category."""

import re
from collections import defaultdict
from collections.abc import Sequence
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
_REGIONS = frozenset({"emea", "apac", "latam"})
_SEXES = ({"m", "f"}, {"m", "h"})
_OPPOSITES = {("1", "-1"), ("spam", "ham")}


class Categories(NamedTuple):
    keys: list[str]
    """Sorted, numbers by their value."""
    names: list[str]
    """The commonest spelling of each."""
    codes: Counts
    merged: Sequence[str] = ()
    """Spellings that differ only in case, and were taken for one word."""
    apart: Sequence[str] = ()
    """Those that were taken for different codes."""

    @property
    def sizes(self) -> Counts:
        return np.bincount(self.codes + 1, minlength=len(self.keys) + 1)[1:]

    def find(self, typed: str) -> int | None:
        if _spelling(typed) in self.names:
            return self.names.index(_spelling(typed))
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
                if (yes in YES and no in NO) or (yes, no) in _OPPOSITES or no in denials:
                    return code
        return None


def read_categories(
    column: Column,
    named: str | None = None,
    gaps: frozenset[str] = frozenset(),
    *,
    case_matters: bool = False,
) -> Categories | None:
    """None if there are far too many. What the user has `named` as a category is not a gap."""
    texts, positions = column.cells.distinct()
    if len(texts) > _MOST_SPELLINGS:
        return None
    keys = [key_of(text) for text in texts]
    present = set(keys) - (_gaps_among(set(keys)) - {key_of(named) if named else None}) - gaps
    commonest_first = np.argsort(-np.bincount(positions), kind="stable").tolist()
    merged: list[str] = []
    apart: list[str] = []
    if _are_yes_and_no(present):
        # Letters alone could be other things, such as the answers S, N and V.
        if any(len(key) > 1 for key in present):
            keys = _yes_or_no(keys, present, commonest_first)
    elif present not in _SEXES:
        for spellings in _differing_in_case(texts, keys, present):
            (apart if case_matters or _are_codes(spellings) else merged).extend(spellings)
        keys = [s if (s := _spelling(t)) in apart else k for t, k in zip(texts, keys, strict=True)]
    ordered = sorted((present | set(apart)) & set(keys), key=_order)
    names = {keys[n]: tidied(texts[n]) for n in commonest_first[::-1]}
    code_of = {key: code for code, key in enumerate(ordered)}
    return Categories(
        ordered,
        [key if written_number(key) else _name(key, names[key]) for key in ordered],
        np.array([code_of.get(key, GAP) for key in keys])[positions],
        merged,
        [] if case_matters else apart,
    )


def _spelling(text: str) -> str:
    return tidied(text).removesuffix(".")


def _differing_in_case(texts: list[str], keys: list[str], present: set[str]) -> list[list[str]]:
    spellings = defaultdict(set)
    for text, key in zip(texts, keys, strict=True):
        if key in present and not written_number(key):
            spellings[key].add(_spelling(text))
    return [sorted(found) for found in spellings.values() if len(found) > 1]


def _are_codes(spellings: list[str]) -> bool:
    """Such as the genotypes AA, Aa and aa. Nobody types a word as `aaBb` by mistake."""
    is_short = sum(map(str.isalpha, spellings[0])) <= 2 and spellings[0].casefold() not in YES | NO
    has_humps = sum(bool(re.search(r"[a-z][A-Z]", spelling)) for spelling in spellings) > 1
    return is_short or has_humps or len(spellings[0]) == 1


def _gaps_among(keys: set[str]) -> frozenset[str]:
    others = keys - NUMBER_GAPS
    if "+" in others:
        return GAPS
    if _are_yes_and_no(others):
        return NUMBER_GAPS
    # Among codes of two letters, NA is Namibia, North America or sodium.
    are_places = others and all(re.fullmatch("[a-z]{2}", key) for key in others - _REGIONS)
    return (GAPS | DASHES) - ({"na"} if are_places else set())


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
