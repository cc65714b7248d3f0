"""How mastery and the review queue are put into words and marks."""

from collections.abc import Sequence
from datetime import timedelta

from rich.text import Text

from classroom.practice.memory import Mastery, Memory, Mode
from coursekit.course.concepts import concepts_of
from coursekit.course.contents import Lesson
from coursekit.i18n import _, ngettext
from tui.render import theme, typeset

_MARKS = {
    Mastery.NEW: ("·", theme.MUTED),
    Mastery.LEARNING: ("▂", theme.MUTED),
    Mastery.FAMILIAR: ("▅", theme.ACCENT),
    Mastery.MASTERED: ("✓", theme.ACCENT),
}


def mode_name(mode: Mode) -> str:
    return {
        Mode.PRACTICE: _("Practice"),
        Mode.REVIEW: _("Review"),
        Mode.PLACEMENT: _("Placement"),
    }[mode]


def mode_summary(mode: Mode) -> str:
    return {
        Mode.PRACTICE: _("Endless problems with fresh numbers, and your mastery of each concept."),
        Mode.REVIEW: _("What you missed, and what you are about to forget."),
        Mode.PLACEMENT: _("Questions that suggest where to start."),
    }[mode]


def mastery_mark(mastery: Mastery) -> Text:
    return Text.assemble(_MARKS[mastery])


def mastery_name(mastery: Mastery) -> str:
    return {
        Mastery.NEW: _("not tried"),
        Mastery.LEARNING: _("learning"),
        Mastery.FAMILIAR: _("familiar"),
        Mastery.MASTERED: _("mastered"),
    }[mastery]


def mastery_help() -> tuple[str, str]:
    meaning = _("Each concept: {levels}. Mastery comes from right answers that are days apart.")
    marks = " ".join(mark for mark, _style in _MARKS.values())
    return marks, meaning.format(levels=", ".join(map(mastery_name, Mastery)))


def when(wait: timedelta) -> str:
    if not wait:
        return _("now")
    if wait < timedelta(hours=12):
        return _("in a few hours")
    days = max(round(wait / timedelta(days=1)), 1)
    return ngettext("in a day", "in {days} days", days).format(days=days)


def to_review(cards: Sequence[object]) -> str:
    return _("{count} to review").format(count=len(cards)) if cards else ""


def lesson_marks(lesson: Lesson, memory: Memory) -> Text:
    """One for each concept, or none until any has been tried."""
    levels = [memory.mastery(concept) for concept in concepts_of(lesson)]
    return Text(" ").join(map(mastery_mark, levels if any(levels) else []))


def placement_invitation() -> Text:
    return _invitation(_("Know some already?"), "t", _("find your level"))


def review_invitation(memory: Memory) -> Text:
    return _invitation(to_review(memory.due), "r", _("start"))


def _invitation(reason: str, key: str, offer: str) -> Text:
    return Text.assemble(
        (typeset.spelled(reason), theme.MUTED), (f"  {key} ", theme.ACCENT + theme.BOLD), offer
    )
