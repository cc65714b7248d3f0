"""Where the instructor picks what to project, or types a poll. Neither shows a name."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.workshop.limits import ANNOUNCEMENT_CHARACTERS, OPTION_CHARACTERS
from classroom.workshop.votes import Vote
from coursekit.authoring.markup import MOST_OPTIONS
from coursekit.course.contents import Kind, course
from coursekit.course.exercise import Exercise, all_exercises
from coursekit.course.manifest import per_course
from coursekit.course.search import fold
from coursekit.i18n import _, language
from coursekit.text import printable
from tui.render import theme, typeset
from tui.render.wording import place_name
from tui.screens.host import Command
from tui.screens.palette import Palette
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.text_field import LabelledField, TextField


class ProjectMenu(Palette):
    def __init__(
        self,
        suggestions: list[str],
        last_vote: Vote,
        project: Callable[[Vote | Exercise], None],
        type_poll: Callable[[], object],
    ) -> None:
        super().__init__(list)
        self._suggestions, self._last_vote = suggestions, last_vote
        self._project, self._type_poll = project, type_poll

    def crumbs(self) -> list[str]:
        return [_("Project, with no names")]

    def keys(self) -> list[Key]:
        return [*self.choices.keys(_("project"), under_field=True), self.back_key(_("cancel"))]

    def entries(self) -> list[Command]:
        places, vote = self._places(), self._last_vote
        words = fold(self.typed).split()
        addresses = {command: address for address, command in places.items()}
        first = [places.pop(address) for address in self._suggestions if address in places]
        if vote.question:
            name = place_name(vote.address) if vote.address else printable(vote.prompt)
            first.append(Command(name, _("The last vote."), partial(self._project, vote.subject)))
        poll = Command(_("Type a poll"), _("A question of your own."), self._type_poll)

        def fits(command: Command) -> bool:
            text = fold(f"{command.name} {command.detail} ")
            if words and command in addresses:
                text += _words_at(language())[addresses[command]]
            return all(word in text for word in words)

        return list(filter(fits, (*first, poll, *places.values())))

    def _places(self) -> dict[str, Command]:
        """Every question and exercise, by address."""
        places: dict[str, tuple[str, Vote | Exercise]] = {}
        for item in course().values():
            if item.kind is Kind.EXERCISE:
                places[item.id] = (_("Passes and faults."), all_exercises()[item.id])
            elif item.kind is Kind.LESSON:
                asked = (f"{item.id}/{step.id}" for step in item.lesson.steps if step.has_question)
                places |= {address: (item.title, Vote(address)) for address in asked}
        return {
            address: Command(place_name(address), detail, partial(self._project, subject))
            for address, (detail, subject) in places.items()
        }


@per_course
def _words_at(language: str) -> dict[str, str]:
    """By address: an item's ID, and the text of a step that has a question. They are folded."""
    words = {item.id: fold(item.id) for item in course().values()}
    for item in course().values():
        if item.kind is Kind.LESSON:
            for step in item.lesson.steps:
                if step.has_question:
                    words[f"{item.id}/{step.id}"] = fold(f"{item.id} {step.source}")
    return words


class PollScreen(Subscreen):
    AUTO_FOCUS = "TextField"
    DEFAULT_CSS = """
    PollScreen { align-horizontal: center; }
    PollScreen LabelledField { height: 2; max-width: 100; padding: 1 1 0 1; }
    PollScreen #advice { height: 1fr; max-width: 100; padding: 1; }
    """

    def __init__(self, ask: Callable[[Vote], None]) -> None:
        super().__init__()
        self._ask = ask
        limits = [ANNOUNCEMENT_CHARACTERS, *[OPTION_CHARACTERS] * MOST_OPTIONS]
        self._fields = [TextField(lambda text: self.redraw_keys(), most) for most in limits]

    def compose_body(self) -> ComposeResult:
        yield LabelledField(lambda: _("Question"), self._fields[0])
        for letter, field in zip("abcde", self._fields[1:], strict=True):
            yield LabelledField(partial("{})".format, letter), field)
        yield Page(self._draw_advice, id="advice")

    def crumbs(self) -> list[str]:
        return [_("Type a poll")]

    def keys(self) -> list[Key]:
        return [
            Key("enter", self.action_proceed, _("ask") if self._is_finished else _("next")),
            Key({"up,shift+tab": -1, "down,tab": 1}, self.action_move, _("move")),
            self.back_key(_("cancel")),
        ]

    def on_descendant_focus(self) -> None:
        self.redraw()

    def action_move(self, by: int) -> None:
        self.set_focus(self._fields[(self._position + by) % len(self._fields)])

    def action_proceed(self) -> None:
        if self._is_finished:
            self.action_back()
            self._ask(self._poll)
        else:
            self.action_move(1)

    @property
    def _position(self) -> int:
        return next((n for n, field in enumerate(self._fields) if field is self.focused), 0)

    @property
    def _poll(self) -> Vote:
        prompt, *options = (field.value.strip() for field in self._fields)
        return Vote("", prompt, [option for option in options if option])

    @property
    def _is_finished(self) -> bool:
        is_at_end = self._position == MOST_OPTIONS or not self._fields[self._position].value.strip()
        return is_at_end and bool(self._poll.prompt) and len(self._poll.options) >= 2

    def _draw_advice(self, size: Size) -> list[Strip]:
        advice = _(
            "Type a question and at least two options. Enter on an empty line asks the room. If "
            "one option is right, you can mark it after the vote."
        )
        return typeset.plain(advice, size.width, theme.MUTED)
