"""An exercise: the editor, the task one key away, and what the grader says."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.reuse import import_example
from coursekit.authoring.markup import Picture, Question, read_blocks
from coursekit.course.contents import Item, find_step
from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt, QuietCheck
from coursekit.grading.verdict import Status, Verdict
from coursekit.i18n import _
from coursekit.tutor.hints import useful_hints
from tui.render import theme, typeset
from tui.render.wording import steps_to_revisit
from tui.screens.base import CourseScreen
from tui.screens.code import CodeScreen
from tui.screens.host import Command
from tui.screens.primer_offer import PrimerOffer
from tui.screens.solution import SolutionScreen
from tui.terminal.keys import PRIMER_KEY, Key
from tui.widgets.feedback import example_lines
from tui.widgets.marks import Marks
from tui.widgets.reader import Reader

PICTURE_KEYS = "f3,shift+f2"
_LINES_BEFORE_THE_TASK_FOLDS = 3


class ExerciseScreen(CodeScreen):
    DEFAULT_CSS = """
    #task { display: none; width: 1fr; padding: 0 0 0 1; }
    ExerciseScreen.-wide #task { display: block; width: 42%; max-width: 80; margin-right: 1; }
    ExerciseScreen.-narrow.reading-task #task { display: block; }
    ExerciseScreen.-narrow.reading-task #work { display: none; }
    """

    def __init__(self, item: Item) -> None:
        super().__init__(item, self.learner.draft(item.id))
        self.exercise = all_exercises()[item.id]
        self.marks = Marks(self.exercise, self._start_quiet_check)
        self._revisits = 0
        self._task_page = Reader(self._draw_task, id="task", scrolls=True)
        self._is_beginning = self.draft.is_starter
        """Whether the task shows under the code, in a window with no room for it beside."""
        # At launch the code is painted first: setting the task needs slow imports.
        self._task_waits = not isinstance(self.app.screen, CourseScreen)
        self._first_length = self.editor.document.line_count

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            yield self._task_page
            yield from self.compose_editor(self.marks)

    def on_mount(self) -> None:
        self.learner.visit(self.item)
        if self._task_waits:
            self.after_paint(self._set_task)
        if not self.draft.is_starter:
            self.marks.check_after_pause()

    def on_text_area_changed(self) -> None:
        self.marks.check_after_pause()
        added = self.editor.document.line_count - self._first_length
        if self._is_beginning and added > _LINES_BEFORE_THE_TASK_FOLDS:  # The code needs the room.
            self._is_beginning = False
            self.redraw()

    def on_text_area_selection_changed(self) -> None:
        self.marks.postpone()

    def editing_keys(self) -> list[Key]:
        """The likeliest come first, since a narrow key bar drops the last."""
        checks = _("Check your answer. The marks also update when you pause.")
        hints = _("Get a hint, one at a time. After them, or a pass: the solution.")
        plots = _("Plot your function over the reference.")
        goes_on = _("Go on to what follows this exercise.")
        check = Key("ctrl+r", self.action_check, _("check"), checks)
        run, task = self.run_key(), self._task_key()
        aids = [Key("f2", self.action_hint, _("solution") if self._is_done else _("hint"), hints)]
        if self.app.solutions_are_held:
            aids = [Key("f2", self.action_hint, _("hint"), _("Get a hint, one at a time."))]
        if self.exercise.has_picture:
            aids.append(Key(PICTURE_KEYS, self.action_picture, _("plot"), plots))
        lesson = self._revisit_key()
        onward = Key("ctrl+n", self.action_next_item, help=goes_on)
        step = self.debugging.key()
        passed = self.verdict and self.verdict.marks and self.verdict.status is Status.PASSED
        if passed and not self.verdict_is_stale:
            onward, task = onward._replace(label=_("continue")), task._replace(label="")
            return [onward, *aids, check, run, task, step, lesson._replace(label="")]
        if self._steps_to_revisit:
            return [check, step, lesson, task, *aids, run, onward]
        if self.verdict and self.verdict.status is not Status.PASSED:
            return [check, step, task, *aids, run, lesson, onward]
        return [check, run, task, *aids, step, lesson, onward]

    def _revisit_key(self) -> Key:
        opens = _("Look at the lesson step or the primer behind a mistake, and come back.")
        if steps := self._steps_to_revisit:
            is_primer = find_step(steps[self._revisits % len(steps)])[0].is_optional
            label = _("primer") if is_primer else _("lesson")
        else:
            label = _("primer") if (offer := self._offer) and not offer.is_read else ""
        return Key(PRIMER_KEY, self.action_revisit, label, opens)

    @property
    def _steps_to_revisit(self) -> list[str]:
        return steps_to_revisit(self.verdict) if self.verdict else []

    @property
    def _offer(self) -> PrimerOffer | None:
        return PrimerOffer.at(self.item.id, self.learner)

    def on_screen_resume(self) -> None:
        if self._offer or self._revisits:  # The key may now lead elsewhere.
            self.redraw()

    def _task_key(self) -> Key:
        return Key("f1,ctrl+t", self.action_task, _("task"), _("Read the task."))

    def commands(self) -> list[Command]:
        if self.app.solutions_are_held:
            return super().commands()
        detail = _("One way to write it, beside yours. Asking before you pass is recorded.")
        return [*super().commands(), Command(_("Show the solution"), detail, self._show_solution)]

    def focus_editor(self) -> None:
        self.remove_class("reading-task")
        super().focus_editor()

    def action_task(self) -> None:
        if self.focused is self._task_page:
            self.focus_editor()
        else:
            self.add_class("reading-task")
            self.set_focus(self._task_page)

    def action_hint(self) -> None:
        record = self.learner.record
        seen = record.hints_seen(self.item.id)
        unseen = [position for position in self._useful_hints if position >= seen]
        self.focus_editor()
        wants_solution = self._is_done or self.notice == self._draw_offer
        if wants_solution and not self.app.solutions_are_held:
            self._show_solution()
        elif self._hints_given and self.notice != self._draw_hints:
            self.show(self._draw_hints, self.verdict)
        elif unseen:
            record.set_hints_seen(self.item.id, unseen[0] + 1)
            self.show(self._draw_hints, self.verdict)
        else:
            self.show(self._draw_offer, self.verdict)

    @property
    def _useful_hints(self) -> list[int]:
        right = self.tutor.report.right if self.tutor and not self.verdict_is_stale else ()
        return useful_hints(self.exercise.text, right, self.marks.states)

    @property
    def _hints_given(self) -> list[int]:
        seen = self.learner.record.hints_seen(self.item.id)
        return [position for position in self._useful_hints if position < seen]

    def diagnosed(self, verdict: Verdict) -> None:
        if verdict.marks:  # It was a check, not a run.
            self.app.record_diagnosis(self.item.id, verdict)

    def action_picture(self) -> None:
        from tui.screens.picture import PictureScreen  # Loads plotext.

        self.editor.sync()
        self.app.push_screen(PictureScreen(self.exercise, self.draft, PICTURE_KEYS))

    def action_revisit(self) -> None:
        if steps := self._steps_to_revisit:
            self.app.look_at(*find_step(steps[self._revisits % len(steps)]))
            self._revisits += 1
        elif offer := self._offer:
            self.app.look_at(offer.primer, offer.step)

    def action_run(self) -> None:
        self.editor.sync()
        draft, supplied = self.draft, self.exercise.supplied_to(self.draft.path)
        self.begin(Attempt.run(self.app.sandbox, draft.source, draft.path, supplied), _("Running…"))

    def action_check(self) -> None:
        self.marks.cancel()
        self.editor.sync()
        attempt = Attempt.check(self.app.sandbox, self.exercise, self.draft.source, self.draft.path)
        self.begin(attempt, _("Checking…"), then=partial(self._record, attempt.source))

    def attempt_to_step_through(self) -> Attempt:
        return Attempt.unasked(self.app.sandbox, self.exercise, self.draft.source, self.draft.path)

    def is_worth_stepping_through(self, attempt: Attempt) -> bool:
        """After a run in which all went well, the case that fails says more."""
        is_check = not attempt.job.is_program
        return is_check or attempt.reached_breakpoint or bool(attempt.finish().module.fault)

    def show_early_marks(self, attempt: Attempt) -> None:
        self.marks.show(attempt.marks())

    def say_still_explaining(self) -> None:
        if not all(self.marks.states):
            self.say(_("Not right yet. Looking for the cause…"))

    def draw_introduction(self, width: int) -> list[Strip]:
        shows_task = self._is_beginning and "-narrow" in self.app.size_classes()
        # Not Markdown, whose parser would add a sixth to the time of a launch.
        words = _("{summary} Press {key} for the task, and ctrl+r to check your answer.")
        if shows_task:
            words = _("Type your answer above. {key} shows the whole task, and ctrl+r checks.")
        elif "-wide" in self.app.size_classes():
            words = _("Read the task on the left, type your answer above, and press ctrl+r.")
        key = self._task_key().name()
        text = Text(typeset.spelled(words.format(summary=self.item.summary, key=key)))
        text.style = theme.MUTED if shows_task else theme.TEXT
        text.highlight_words([key, "ctrl+r"], theme.BOLD)
        if (offer := self._offer) and not offer.is_read:
            text = Text("\n").join([text, offer.text()])
        return typeset.lines(text, width) + (self._task_lines(width) if shows_task else [])

    @property
    def _is_done(self) -> bool:
        return self.item.id in self.learner.done()

    def _start_quiet_check(self) -> QuietCheck:
        return Attempt.quiet(self.app.sandbox, self.exercise, self.draft.source, self.draft.path)

    def _record(self, source: bytes, verdict: Verdict) -> None:
        self.app.record_verdict(self.item.id, verdict, source)
        self.marks.show(verdict.marks)
        self._revisits = 0

    def _show_solution(self) -> None:
        if self.app.solutions_are_held:
            self.say(_("The instructor is holding the solutions back for now."))
            return
        if not self._is_done:
            self.learner.record.ask_for_solution(self.item.id)
        self.app.push_screen(SolutionScreen(self.exercise, self.editor.text))

    def _draw_offer(self, width: int) -> list[Strip]:
        if self.app.solutions_are_held:
            held = _("The instructor is holding the solutions back for now.")
            return typeset.plain(_("There are no more hints.") + " " + held, width)
        offer = _(
            "There are no more hints. Press **f2** again to see the solution; your record will "
            "note that you asked."
        )
        return typeset.markdown(offer, width)

    def _draw_hints(self, width: int) -> list[Strip]:
        """The newest, the failing case, and only then the earlier ones, which may not fit."""
        hints, parts = self.exercise.text.hints, []
        for position in reversed(self._hints_given):
            lead = _("Hint {number}/{total}").format(number=position + 1, total=len(hints)) + " "
            hint = typeset.markdown(hints[position], width - len(lead))
            parts.append(typeset.hang(hint, lead, theme.ACCENT))
        if self.verdict:
            parts.insert(1, example_lines(self.verdict, width))
        return [line for part in parts for line in part]

    def _draw_task(self, size: Size) -> list[Strip]:
        title = typeset.plain(self.item.title, size.width, theme.ACCENT + theme.BOLD)
        return typeset.stack([title, self._task_lines(size.width)])

    def _set_task(self) -> None:
        self._task_waits = False
        self.redraw()
        self.call_after_refresh(self.redraw_keys)

    def _task_lines(self, width: int) -> list[Strip]:
        if self._task_waits:  # About as many, so that the editor does not jump.
            return [typeset.BLANK] * self.exercise.text.task.count("\n")
        parts = [
            typeset.block(block, width)
            for block in read_blocks(self.exercise.text.task)
            if not isinstance(block, Picture | Question)
        ]
        if example := import_example(self.learner, self.item.id):
            reuse = _("You can reuse your earlier answers, as in `{example}`.")
            parts.append(typeset.markdown(reuse.format(example=example), width))
        return typeset.stack(parts)
