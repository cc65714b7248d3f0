"""The entries of the command palette."""

from functools import partial

from classroom.practice.memory import Mode, is_offered
from coursekit.i18n import _
from tui.render.practice_wording import mode_name, mode_summary
from tui.screens import reference
from tui.screens.base import CourseScreen
from tui.screens.courses import course_commands
from tui.screens.host import Command


def palette_commands(screen: CourseScreen) -> list[Command]:
    """When it is opened over this screen."""
    app = screen.app
    keys, show = app.shared_keys(), app.push_screen
    colours = _("Dark theme") if app.display_filter.light else _("Light theme")
    return [
        *app.own_commands(),
        Command(_("Glossary"), _("Every term of the course."), lambda: show(reference.glossary())),
        Command(
            _("Formula sheet"),
            _("Every formula, lesson by lesson."),
            lambda: show(reference.formula_sheet()),
        ),
        Command(_("Course map"), _("Contents and progress."), lambda: app.open(None)),
        *(
            Command(mode_name(mode), mode_summary(mode), partial(app.open_practice, mode))
            for mode in filter(is_offered, Mode)
        ),
        *course_commands(app),
        Command.for_key(keys.language, keys.language.help, _("Change the language.")),
        Command(colours, _("Change the colours."), app.action_switch_theme),
        *screen.commands(),
        Command(
            _("Earlier versions"),
            _("Answers that passed, and text that was replaced."),
            partial(_show_versions, screen),
        ),
        Command.for_key(keys.quit, _("Quit"), _("Your work is saved.")),
    ]


def _show_versions(over: CourseScreen) -> None:
    from tui.screens.versions import VersionsScreen

    over.app.push_screen(VersionsScreen(over.edited_file()))
