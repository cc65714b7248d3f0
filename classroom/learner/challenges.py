"""A learner's way through a lab's challenges, one at a time."""

from classroom.learner.record import Record
from coursekit.authoring.labs import Challenge, LabState


class Challenges:
    def __init__(self, lab_id: str, state: LabState, record: Record) -> None:
        self._lab_id, self._record = lab_id, record
        self.state = state
        self.position = next((n for n, c in enumerate(self.all) if c.id not in self._met), 0)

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

    def check(self) -> None:
        if not self.current_is_met and self.current.is_met(self.state.settings):
            self._record.meet_challenge(self._lab_id, self.current.id)
            if self.all_are_met:
                self._record.finish(self._lab_id)

    @property
    def _met(self) -> set[str]:
        return self._record.challenges_met(self._lab_id)
