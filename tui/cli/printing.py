"""`clasifica print`: the course on paper, or for a screen reader."""

import sys
from collections.abc import Sequence

from classroom.courses.loading import opening_problem
from coursekit.course.contents import course
from coursekit.course.manifest import current_course
from coursekit.i18n import _
from tui.cli.commands import UsageError, named_item
from tui.paper.controls import SettingError
from tui.paper.handout import Handout, title_of


def print_items(typed: str, *, as_html: bool, answers: bool, settings: Sequence[str]) -> int:
    items = list(course().values()) if typed == "all" else [named_item(typed, course())]
    if settings and typed == "all":
        raise UsageError(_("--set needs one lesson or lab."))
    if unpaired := [setting for setting in settings if "=" not in setting]:
        raise UsageError(_("--set takes NAME=VALUE, not “{typed}”.").format(typed=unpaired[0]))
    pairs = (setting.partition("=") for setting in settings)
    handout = Handout(answers, not as_html, {key.strip(): value for key, _sign, value in pairs})
    if broken := next(filter(None, map(opening_problem, items)), None):
        raise broken
    try:
        parts = [part for item in items for part in handout.parts(item)]
    except SettingError as error:
        raise UsageError(str(error)) from error
    if unknown := [key for key in handout.settings if key not in handout.keys_met]:
        problem = _("{id} has no control named “{key}”. Print it without --set to see the names.")
        raise UsageError(problem.format(id=typed, key=unknown[0]))
    if as_html:
        from tui.paper.html import write_html

        title = current_course().title if typed == "all" else title_of(items[0])
        # PowerShell's `>` decodes by the console's code page, which only ASCII survives.
        encoding = "ascii" if sys.platform == "win32" else "utf-8"
        sys.stdout.buffer.write(write_html(title, parts).encode(encoding, "xmlcharrefreplace"))
    else:
        from tui.paper.text import write_text

        sys.stdout.write(write_text(parts))
    return 0
