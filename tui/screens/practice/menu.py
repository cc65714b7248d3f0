"""What to practise, with the standing of every concept."""

import time
from functools import partial

from rich.text import Text

from classroom.practice.memory import Memory, Mode, is_offered
from classroom.practice.placement import placement_concepts
from classroom.practice.session import concepts_begun
from coursekit.course.concepts import Concept, all_lessons, concepts_of
from coursekit.i18n import _, ngettext
from tui.render import practice_wording as wording
from tui.render import theme
from tui.render.wording import lesson_name
from tui.screens.practice.base import PracticeListScreen
from tui.terminal.keys import Key
from tui.widgets.choice_list import Row


class PracticeMenu(PracticeListScreen):
    def __init__(self) -> None:
        super().__init__()
        self._memory = Memory(self.learner.record, time.time())

    def on_screen_resume(self) -> None:
        self._memory = Memory(self.learner.record, time.time())
        self.redraw()

    def crumbs(self) -> list[str]:
        return [wording.mode_name(Mode.PRACTICE)]

    def keys(self) -> list[Key]:
        return [*super().keys(), Key.note(*wording.mastery_help())]

    def enter_help(self) -> str:
        return _("Practise all that you have begun, one lesson or one concept.")

    def lead(self) -> str:
        return _("Problems to work by hand, with fresh numbers each time.")

    def rows(self) -> list[Row]:
        start, memory = self.app.begin_practice, self._memory
        count = len(concepts_begun(self.learner, memory))
        begun = ngettext("{count} concept", "{count} concepts", count).format(count=count)
        count = len(placement_concepts())
        asked = ngettext("{count} question", "{count} questions", count).format(count=count)
        ways = {
            Mode.PRACTICE: (_("Mix the lessons that I have begun"), begun),
            Mode.REVIEW: (
                _("Review what is due"),
                wording.to_review(memory.due) or _("nothing is due"),
            ),
            Mode.PLACEMENT: (_("Find my level"), asked),
        }
        rows = [
            Row(Text(name, theme.BOLD), partial(start, mode), Text(note, theme.MUTED))
            for mode, (name, note) in ways.items()
            if is_offered(mode)
        ]
        for lesson in all_lessons():
            if own := concepts_of(lesson):
                title = Text(lesson_name(lesson), theme.BOLD)
                due = wording.to_review(memory.due_in(lesson))
                run = partial(start, Mode.PRACTICE, own)
                rows.append(Row(title, run, Text(due, theme.MUTED), is_apart=True))
                rows += map(self._concept_row, own)
        return rows

    def _concept_row(self, concept: Concept) -> Row:
        mastery, wait = self._memory.mastery(concept), self._memory.wait(concept)
        note = wording.mastery_name(mastery)
        if wait is not None:
            note += ", " + _("review {when}").format(when=wording.when(wait))
        name = Text.assemble("  ", wording.mastery_mark(mastery), f" {concept.name}")
        return Row(
            name,
            partial(self.app.begin_practice, Mode.PRACTICE, [concept]),
            Text(note, theme.MUTED),
        )
