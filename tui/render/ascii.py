"""Stand-ins for terminals that lack braille, box drawing and the rest of Unicode."""

import codecs
import io
import locale
import os
import re
import sys
import unicodedata
from collections.abc import Mapping
from functools import cache

_GLYPHS = {
    "-": "─━╴╶−–—·",
    "|": "│┃∣▏▎▍╿",
    "+": "┤├└┘┌┐┬┴┼✓",
    "#": "█▉▊▋▌▐▀▇▆▅▛▜▙▟▚▞■",
    "=": "▒░▄▃▖▗▘▝",
    "_": "▂▁",
    "o": "○°□",
    "*": "●•",
    "%": "◐",
    "^": "▲▴↑",
    "A": "△",
    "v": "↓",
    "@": "◆",
    "x": "×✗",
    ">": "›▸→»",
    "<": "◂←«",
    '"': "“”″",
    "'": "‘’′",
    ".": "…",
    "~": "≈",
    "/": "÷◿",
    "d": "∂",
    " ": "¿¡",
}
_CELLS = {glyph: plain for plain, glyphs in _GLYPHS.items() for glyph in glyphs}
_WORDS = {
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "…": "...",
    "→": "->",
    "∞": "infinity",
    "√": "sqrt",
    "Σ": "sum",
    "″": "''",
    "½": "1/2",
    "±": "+/-",
    "«": '"',
    "»": '"',
    "¿": "",
    "¡": "",
}
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ]+")

_enabled = False


def is_enabled() -> bool:
    return _enabled


def enable(enabled: bool = True) -> None:
    global _enabled
    _enabled = enabled


def adapt_output(to_ascii: bool) -> None:
    """Draw and print in ASCII or in UTF-8, whatever Python made of the locale."""
    enable(to_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if to_ascii else "utf-8", errors=ERROR_HANDLER)


def locale_lacks_utf8(environment: Mapping[str, str] = os.environ) -> bool:
    """With no locale at all, as often over SSH, the terminal is taken to have UTF-8."""
    # Python itself sets LC_CTYPE to C.UTF-8 when it finds the C locale.
    ctype = environment.get("LC_CTYPE", "").removeprefix("C.UTF-8")
    name = environment.get("LC_ALL") or ctype or environment.get("LANG") or "utf"
    if "utf" in name.lower():
        return False
    if name in ("C", "POSIX") or "." in name or name.endswith("@euro"):
        return True
    return "utf" not in _encoding_of(name).lower()


def _encoding_of(name: str) -> str:
    """A name alone does not tell: es_CU is UTF-8, and es_ES is Latin-1, except on macOS."""
    previous = locale.setlocale(locale.LC_CTYPE)
    try:
        locale.setlocale(locale.LC_CTYPE, name)
        return locale.getencoding()
    except locale.Error:  # It is not installed here, as a visitor's to a room seldom is.
        return "utf-8"
    finally:
        locale.setlocale(locale.LC_CTYPE, previous)


@cache
def _cell(character: str) -> str:
    if character in _CELLS:
        return _CELLS[character]
    if "⠀" <= character <= "⣿":
        return " ..::::::"[(ord(character) - ord("⠀")).bit_count()]
    letter = (
        _WORDS.get(character) or _greek_name(character) or unicodedata.normalize("NFKD", character)
    )
    width = (
        2
        if unicodedata.east_asian_width(character) in "WF"
        else not unicodedata.combining(character)
    )
    return (letter[0] if letter[0].isascii() else "?") * width


def _greek_name(character: str) -> str:
    script, _, rest = unicodedata.name(character, "").partition(" ")
    name = rest.rpartition(" ")[2].lower().replace("lamda", "lambda")
    return "" if script != "GREEK" else name.title() if character.isupper() else name


def cells(text: str) -> str:
    """One ASCII character for each cell, so that nothing moves."""
    return text if text.isascii() else "".join(c if c.isascii() else _cell(c) for c in text)


def words(text: str) -> str:
    """Spelled out, for text that has yet to be wrapped: σ² is sigma^2. `cells` does the rest."""
    text = _SUPERSCRIPTS.sub(lambda found: "^" + unicodedata.normalize("NFKC", found[0]), text)
    text = text.replace("↑↓", "up/dn").replace("←→", "</>")
    text = re.sub(r"\b([Aa])ño", r"\1nio", text)  # Dropping this tilde gives another word.
    text = re.sub("(?<=[α-ωΑ-Ω])(?=[α-ωΑ-Ωa-z])|(?<=[0-9])(?=[α-ω])", " ", text)
    return "".join(_WORDS[c] if c in _WORDS else _greek_name(c) or c for c in text)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return cells(words(error.object[error.start : error.end])), error.end


ERROR_HANDLER = "clasifica-ascii"
codecs.register_error(ERROR_HANDLER, _spell_out)
