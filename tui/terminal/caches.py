"""Textual's caches that would outlive a screen."""

from textual._styles_cache import StylesCache


def forget_painted_lines() -> None:
    """This cache would hold on to the painted lines of the last thousand widgets."""
    StylesCache.get_inner_outer.cache_clear()
