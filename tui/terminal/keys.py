"""A row of a screen's table of keys, from which its bindings, key bar and help are all made."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from coursekit.i18n import _

# The default keys of the commands in VS Code's `terminal.integrated.commandsToSkipShell`.
KEPT_BY_VS_CODE = frozenset(
    {"f1", "f3", "f5", "f6", "f10", "f11", "shift+f3", "shift+f5", "shift+f6", "shift+f11"}
    | {f"ctrl+{key}" for key in ("e", "f", "g", "j", "k", "p", "q", "home", "end", "up", "down")}
)
SEARCH_KEYS = "ctrl+p,shift+f1"
PRIMER_KEY = "f9"
_CHARACTERS = {"question_mark": "?", "slash": "/", "percent_sign": "%", "minus": "-", "plus": "+"}
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_SHORT_NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"} | _ARROWS | _CHARACTERS


class Key(NamedTuple):
    """For example, `Key("f1,ctrl+t", self.show_task, _("task"), _("Read the task."))`."""

    keys: str | Mapping[str, object]
    """Textual's names, the main key first. A mapping gives each key's argument to the action."""
    action: Callable[..., object] | None
    label: str = ""
    """For the key bar. Without one the key works, and is not shown there."""
    help: str = ""
    """For the help screen, likewise."""

    @classmethod
    def note(cls, heading: str, text: str) -> "Key":
        """A row of the help that binds nothing, such as the meaning of a mark."""
        return cls(heading, None, help=text)

    @property
    def groups(self) -> list[list[str]]:
        """The keys, with those that do the same thing together."""
        if self.action is None:
            return []
        if isinstance(self.keys, str):
            return [self.keys.split(",")]
        return [keys.split(",") for keys in self.keys]

    def in_bar_if(self, condition: object) -> "Key":
        return self if condition else self._replace(label="")

    def main_keys(self, is_typing: bool = False) -> list[str]:
        """From each group, the first key that will get through."""
        return [_first_usable(group, is_typing) for group in self.groups]

    def name(self, is_typing: bool = False) -> str:
        """As a sentence gives it."""
        keys = self.main_keys(is_typing)
        return ("" if keys[0] in _ARROWS else " ").join(map(_name, keys))

    def short_name(self, is_typing: bool = False) -> str:
        """As the key bar gives it."""
        return self.name(is_typing).replace("ctrl+", "^")

    def all_names(self, is_typing: bool = False) -> str:
        """As the help gives it: with the stand-ins for keys that a terminal may keep."""
        if self.action is None:
            return str(self.keys)
        keys = self.main_keys(is_typing)
        if len(keys) == 1 and _is_special(self.groups[0][0]):
            keys = self.groups[0]
        elif len(keys) == 1:
            keys += [key for key in self.groups[0] if _is_special(key) and key != keys[0]]
        return " ".join(map(_name, keys))


def find_action(table: Sequence[Key], key: str) -> Callable[[], object] | None:
    for row in table:
        if row.action is None:
            continue
        if isinstance(row.keys, str):
            if key in row.keys.split(","):
                return row.action
            continue
        for keys, argument in row.keys.items():
            if key in keys.split(","):
                return partial(row.action, argument)
    return None


def search_key_name() -> str:
    """For a message that sends the learner to the palette."""
    return _first_usable(SEARCH_KEYS.split(","), is_typing=True)


def _first_usable(keys: list[str], is_typing: bool) -> str:
    kept = KEPT_BY_VS_CODE if os.environ.get("TERM_PROGRAM") == "vscode" else ()
    return min(keys, key=lambda key: key in kept or (is_typing and _is_character(key)))


def _is_character(key: str) -> bool:
    return len(key) == 1 or key in _CHARACTERS


def _is_special(key: str) -> bool:
    """Whether it is a function key or a control key."""
    return re.fullmatch(r"ctrl\+.+|(shift\+)?f\d+", key) is not None


def _name(key: str) -> str:
    key = key.replace("+slash", "+/").replace("+underscore", "+_")
    return _("space") if key == "space" else _SHORT_NAMES.get(key, key)
