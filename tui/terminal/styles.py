"""Textual's styles, parsed once."""

from typing import Any

from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.theme import Theme

_parsed: dict[object, list[RuleSet]] = {}


class _SharedStylesheet(Stylesheet):
    """What a room's warm process has parsed serves every seat."""

    theme_name = ""

    def _parse_rules(self, *arguments: Any, **keywords: Any) -> list[RuleSet]:
        key = (self.theme_name, *arguments, *keywords.items())
        if key not in _parsed:
            _parsed[key] = super()._parse_rules(*arguments, **keywords)
        return _parsed[key]


def use_theme(app: App[None], theme: Theme) -> None:
    """For good, and before the app runs. Setting `App.theme` would parse all the styles twice."""
    app.register_theme(theme)
    app.set_reactive(App.theme, theme.name)
    app.stylesheet = stylesheet = _SharedStylesheet(variables=app.get_css_variables())
    stylesheet.theme_name = theme.name
