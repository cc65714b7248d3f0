"""The offer of a primer, at a step or an exercise that needs it."""

from typing import NamedTuple, Self

from rich.text import Text

from classroom.learner.learner import Learner
from coursekit.course.contents import Item, find_step
from coursekit.course.primers import offer_of, offered_at
from coursekit.i18n import _
from tui.render import theme
from tui.terminal.keys import PRIMER_KEY


class PrimerOffer(NamedTuple):
    primer: Item
    step: int
    is_read: bool
    """The key still opens a primer that has been read, but nothing says so."""

    @classmethod
    def at(cls, place: str, learner: Learner) -> Self | None:
        """The first that is unread, if several are offered here."""
        offers = [cls._of(address, learner) for address in offered_at(place)]
        return min(offers, key=lambda offer: offer.is_read, default=None)

    @classmethod
    def _of(cls, address: str, learner: Learner) -> Self:
        """A newcomer is not dropped into the middle: they go on from as far as they have read."""
        primer, step = find_step(address)
        if primer.id in learner.done():
            return cls(primer, step, is_read=True)
        reached = primer.lesson.position_of(learner.record.step(primer.id))
        return cls(primer, min(step, reached), is_read=False)

    def text(self) -> Text:
        words = _("{question} {key} opens a short primer.")
        question = offer_of(self.primer.lesson)
        text = Text(words.format(question=question, key=PRIMER_KEY), theme.MUTED)
        text.highlight_words([PRIMER_KEY], theme.ACCENT + theme.BOLD)
        return text
