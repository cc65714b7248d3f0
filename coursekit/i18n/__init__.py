"""The interface language and its gettext catalogues.

This is the lowest layer that speaks to people, so every layer above shares it. Source
strings are English, and each `LANG.po` in this folder adds a language. A content folder may have
catalogues of its own.
"""

import contextlib
import gettext
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

SOURCE_LANGUAGE = "en"
_FOLDER = Path(__file__).parent


def N_(message: str) -> str:
    """Mark a string for the catalogue, to be translated when it is shown."""
    return message


_OWN_NAME = N_("The name of this language")


def find_languages(folder: Path) -> dict[str, str]:
    """Each language's own name, by code. Parsing every catalogue for it would slow the launch."""
    names = {SOURCE_LANGUAGE: "English"}
    for path in sorted(folder.glob("[a-z]*.po")):
        found = re.search(rf'msgid "{_OWN_NAME}"\s+msgstr "(.+)"'.encode(), path.read_bytes())
        names[path.stem] = found[1].decode(errors="replace") if found else path.stem
    return names


LANGUAGES = find_languages(_FOLDER)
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
    """The next one, going round."""
    codes = list(LANGUAGES)
    return codes[(codes.index(_language) + 1) % len(codes)]


def locale_language(environment: Mapping[str, str] = os.environ) -> str:
    """The language that the locale asks for, with the variables in gettext's order."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := environment.get(variable):
            return _first_known(value)
    if sys.platform == "win32":  # It sets none of them.
        import ctypes
        import locale

        display_language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return _first_known(locale.windows_locale.get(display_language, ""))
    return SOURCE_LANGUAGE


def _first_known(locales: str) -> str:
    wanted = re.findall(r"(?:^|:)(([a-z]+)(?:_[A-Z]+)?)", locales)  # pt_BR, then pt.
    return next((code for pair in wanted for code in pair if code in LANGUAGES), SOURCE_LANGUAGE)


@cache
def _catalogue(folder: Path, code: str) -> gettext.NullTranslations:
    if not (path := folder / f"{code}.po").is_file():
        return gettext.NullTranslations()
    source = path.read_bytes()
    compiled = _compiled_once(source, code) if folder == _FOLDER else _compiled(source)
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _compiled(source: bytes) -> bytes:
    import polib

    catalogue = polib.pofile(source.decode("utf-8-sig"), encoding="utf-8")
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"  # Or gettext assumes ASCII.
    return catalogue.to_binary()


def _compiled_once(source: bytes, code: str) -> bytes:
    """The interface's would add 15 ms to each launch, so it is kept beside the bytecode.

    Its checksum covers the source too, so a stale or half-written one is never used.
    """
    path = _FOLDER / "__pycache__" / f"{code}.mo"

    def stored(compiled: bytes) -> bytes:
        return zlib.crc32(source + compiled).to_bytes(4) + compiled

    with contextlib.suppress(OSError):
        if (found := path.read_bytes()) == stored(found[4:]):
            return found[4:]
    compiled = _compiled(source)
    with contextlib.suppress(OSError):
        path.write_bytes(stored(compiled))
    return compiled


def translator(module_file: str) -> Callable[[str], str]:
    """A gettext function that reads the catalogue beside this module."""
    folder = Path(module_file).parent
    return lambda message: _catalogue(folder, _language).gettext(message)


_ = translator(__file__)


def ngettext(one: str, many: str, count: int) -> str:
    """The form of an interface message that goes with this count."""
    return _catalogue(_FOLDER, _language).ngettext(one, many, count)
