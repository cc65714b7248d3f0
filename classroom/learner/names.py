"""When two ways of writing a name are the same name."""

import re
import unicodedata

# Only on Latin letters: in other scripts a mark often makes another letter, and nobody drops it.
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def plain_name(name: str) -> str:
    """José, JOSE and jose are all jose."""
    letters = unicodedata.normalize("NFD", caseless(name))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters))


def name_parts(name: str) -> list[str]:
    """Its words: those of “López, Ana” and of ana.lopez differ only in order."""
    return re.findall(r"[^\s.,;_()/-]+", re.sub("['’]", "", plain_name(name)))
