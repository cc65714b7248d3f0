"""A learner's way through a lab's challenges, one at a time."""

from collections.abc import Callable

from classroom.learner.record import Record
from coursekit.authoring.labs import Challenge, Choice, LabState, Slider, revealed_by
from coursekit.i18n import _


class Challenges:
    def __init__(
        self,
        lab_id: str,
        state: LabState,
        record: Record,
        solutions_are_held: Callable[[], bool] = lambda: False,
    ) -> None:
        self._lab_id, self._record, self._solutions_are_held = lab_id, record, solutions_are_held
        self.state = state
        self.position = next((n for n, c in enumerate(self.all) if c.id not in self._met), 0)
        self.hints_seen, self.shows_hint = 0, False
        self.shows_all = self.all_are_met
        self._furthest = self.position
        self._reveal()

    @property
    def all(self) -> list[Challenge]:
        return list(self.state.lab.challenges())

    @property
    def current(self) -> Challenge:
        return self.all[self.position]

    @property
    def current_is_met(self) -> bool:
        return self.current.id in self._met

    @property
    def all_are_met(self) -> bool:
        return all(challenge.id in self._met for challenge in self.all)

    def advance(self) -> None:
        self.position = (self.position + 1) % len(self.all)
        self._furthest = max(self._furthest, self.position)
        self.hints_seen, self.shows_hint = 0, False
        self._reveal()

    def toggle_all(self) -> None:
        self.shows_all = not self.shows_all
        self._reveal()

    @property
    def hints(self) -> list[str]:
        """The author's, and then the solution."""
        if self._solutions_are_held():
            return list(self.current.hints)
        state, moves = LabState(self.state.lab), []
        for key, value in self.current.solution.items():
            state.set(key, value)
            control = next(control for control in state.controls if control.key == key)
            shown = control.shown(value) if isinstance(control, Slider | Choice) else f"“{value}”"
            moves.append(f"{control.label} {shown}")
        way = _("One way, after a reset: {settings}.").format(settings=", ".join(moves))
        return [*self.current.hints, way]

    def next_hint(self) -> None:
        """One that was put away comes back first. After the last, none shows."""
        count = len(self.hints)
        if self.hints_seen > count or (self.hints_seen == count and (self.shows_hint or not count)):
            self.hints_seen, self.shows_hint = 0, False
            return
        if self.shows_hint or not self.hints_seen:
            self.hints_seen += 1
        self.shows_hint = True

    def put_hint_away(self) -> None:
        """The solution stays, to be followed."""
        self.shows_hint = self.shows_hint and self._is_at_solution

    @property
    def _is_at_solution(self) -> bool:
        return self.hints_seen > len(self.current.hints)

    def _reveal(self) -> None:
        self.state.reveal(None if self.shows_all else revealed_by(self.all[: self._furthest + 1]))

    def check(self) -> None:
        if not self.current_is_met and self.current.is_met(self.state.settings):
            self._record.meet_challenge(self._lab_id, self.current.id)
            self.shows_hint = False
            if self.all_are_met:
                self._record.finish(self._lab_id)

    @property
    def _met(self) -> set[str]:
        return self._record.challenges_met(self._lab_id)
