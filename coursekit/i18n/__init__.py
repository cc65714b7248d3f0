"""The interface language and its gettext catalogues.

This is the lowest layer that speaks to people, so every layer above shares it. Source
strings are English. A content folder may have an `es.po` of its own.
"""

import gettext
import io
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español"}
SOURCE_LANGUAGE = "en"

_language = SOURCE_LANGUAGE


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


def by_preference(written: Iterable[str], code: str | None = None) -> list[str]:
    """The order in which to try some content's languages: the one wanted, English, the rest."""
    wanted = code or _language
    return sorted(written, key=lambda other: (other != wanted, other != SOURCE_LANGUAGE, other))


def other_language() -> str:
    return next(code for code in LANGUAGES if code != _language)


def locale_language(environment: Mapping[str, str] = os.environ) -> str:
    """The language that the locale asks for, with the variables in gettext's order."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := environment.get(variable):
            wanted = (name[:2] for name in value.split(":"))
            return next((code for code in wanted if code in LANGUAGES), SOURCE_LANGUAGE)
    return SOURCE_LANGUAGE


@cache
def _catalogue(folder: Path, code: str) -> gettext.NullTranslations:
    if code == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    import polib

    # Compiling here costs a few milliseconds and leaves no .mo file to go stale.
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(folder / f"{code}.po").to_binary()))


def translator(module_file: str) -> Callable[[str], str]:
    """A gettext function that reads the catalogue beside this module."""
    folder = Path(module_file).parent
    return lambda message: _catalogue(folder, _language).gettext(message)


_ = translator(__file__)


def ngettext(one: str, many: str, count: int) -> str:
    """The form of an interface message that goes with this count."""
    return _catalogue(Path(__file__).parent, _language).ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a string for the catalogue, to be translated when it is shown."""
    return message
