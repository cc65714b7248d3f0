"""Sets the board's three lists. Names and answers are only ever text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual.strip import Strip

from classroom.learner.answering import UNFORESEEN
from classroom.workshop.overview import CommonMistake, Overview, Person, Poll
from classroom.workshop.participant import PRACTICE
from classroom.workshop.work import Try
from coursekit.authoring.markup import Question, question_in
from coursekit.course.contents import course, find_step, main_path
from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import reference_for
from coursekit.i18n import _
from coursekit.text import printable
from tui.render import theme, typeset
from tui.render.wording import place_name

_BAR_CELLS = 10
_MOST_TYPED_SHOWN = 4


@dataclass(frozen=True)
class Row:
    key: str
    """It keeps the selection on the same thing while the list is reordered."""
    place: str
    line: Text
    detail: Callable[[int], list[Strip]]


def duration(seconds: float) -> str:
    minutes = max(int(seconds // 60), 0)
    return "<1 min" if not minutes else f"{minutes} min" if minutes < 100 else f"{minutes // 60} h"


def _columns(*cells: tuple[Text | str, int]) -> Text:
    """A negative width aligns to the right."""
    line = Text()
    for content, width in cells:
        cell = content if isinstance(content, Text) else Text(typeset.spelled(content))
        cell.truncate(abs(width), overflow="ellipsis")
        cell.align("left" if width > 0 else "right", abs(width))
        line.append(cell).append(" ")
    return line[:-1]


def people(overview: Overview, width: int) -> tuple[Text, list[Row]]:
    longest = max((cell_len(person.work.name) for person in overview.people), default=0)
    name = min(max(longest + 3, 14), width // 5 + 1)

    def columns(*cells: Text | str) -> Text:
        return _columns(*zip(cells, (name, width - name - 33, -7, -8, -7, -6), strict=True))

    rows = []
    for person in overview.people:
        line = columns(*_person_cells(person))
        line.style = theme.TEXT if person.is_here else theme.MUTED
        place = person.place if person.place.partition("/")[0] in course() else ""
        rows.append(Row(person.work.home.name, place, line, partial(person_detail, person)))
    return columns(_("Name"), _("Where"), _("Hand up"), _("Stuck"), _("Misses"), _("Done")), rows


def _where(person: Person) -> str:
    return _("Practice") if person.place == PRACTICE else place_name(person.place)


def _person_cells(person: Person) -> list[Text | str]:
    path = main_path()
    hand, stuck = (
        "" if seconds is None else duration(seconds)
        for seconds in (person.hand_up_seconds, person.stuck_seconds)
    )
    return [
        Text(f"{'●' if person.is_here else '○'} {person.work.name}"),
        _where(person),
        Text(hand, theme.WRONG + theme.BOLD),
        stuck,
        str(person.misses or ""),
        "?" if person.work.trouble else f"{len(person.work.done & path.keys())}/{len(path)}",
    ]


def person_detail(person: Person, width: int) -> list[Strip]:
    """Where they are, and how it is going there."""
    work, where = person.work, f"{person.work.name}: {_where(person)}"
    if person.is_here:
        where += f", {duration(person.seconds_there)}"
    if person.place in all_exercises():
        news = work.feedback(person.place)
    else:
        news = "\n".join(_answer(person.place, one) for one in work.tries.get(person.place, []))
    return typeset.plain(where, width, theme.BOLD) + typeset.plain(
        printable(work.trouble or news), width, theme.MUTED
    )


def _answer(address: str, answer: Try) -> str:
    chosen = _option_texts(address).get(answer.option, "")
    return f"{'✓' if answer.right else '✗'} {answer.typed or chosen}"


def _question_at(address: str) -> Question | None:
    if address.partition("/")[0] not in course():
        return None
    item, position = find_step(address)
    return question_in(item.lesson.blocks(item.lesson.steps[position]))


def _option_texts(address: str) -> dict[int | None, str]:
    """With no letters, because each learner sees them in another order."""
    if (question := _question_at(address)) is None:
        return {}
    return {
        n: option.text.replace("`", "").replace("**", "")
        for n, option in enumerate(question.options)
    }


def mistakes(overview: Overview, width: int) -> tuple[Text, list[Row]]:
    def columns(count: str, exercise: str, mistake: str) -> Text:
        return _columns((count, -8), ("", 1), (exercise, 18), (mistake, width - 30))

    rows = []
    for found in overview.mistakes():
        message = found.exercise.text.mistakes[found.id]
        title = course()[found.exercise.id].title
        line = columns(str(len(found.names)), title, message.replace("`", ""))
        step = next(
            m.lesson_step for m in reference_for(found.exercise).mistakes if m.id == found.id
        )
        key = f"{found.exercise.id}/{found.id}"
        rows.append(Row(key, step, line, partial(_mistake_detail, found, step)))
    return columns(_("People"), _("Exercise"), _("What they were told")), rows


def _mistake_detail(found: CommonMistake, step: str, width: int) -> list[Strip]:
    taught = _("Taught in {place}").format(place=place_name(step)) if step else ""
    return [
        *typeset.markdown(found.exercise.text.mistakes[found.id], width),
        *typeset.plain(taught, width, theme.MUTED),
        *typeset.plain(", ".join(found.names), width, theme.ACCENT),
    ]


def questions(overview: Overview, width: int) -> tuple[Text, list[Row]]:
    def columns(question: str, answered: str, right: Text | str) -> Text:
        return _columns((question, width - 33), (answered, -11), (right, -19))

    rows = []
    for poll in overview.polls():
        total = poll.answers.total()
        right = Text.assemble(_bar(poll.right, total, True), f" {poll.right / total:4.0%}")
        line = columns(place_name(poll.address), str(total), right)
        rows.append(Row(poll.address, poll.address, line, partial(_poll_detail, poll)))
    return columns(_("Question"), _("Answered"), _("Right first time")), rows


def _bar(count: int, total: int, is_right: bool) -> Text:
    filled = round(_BAR_CELLS * count / total) or min(count, 1)
    style = theme.ACCENT if is_right else theme.WRONG
    return Text.assemble(("■" * filled, style), ("─" * (_BAR_CELLS - filled), theme.FAINT))


def _poll_detail(poll: Poll, width: int) -> list[Strip]:
    question, texts = _question_at(poll.address), _option_texts(poll.address)
    if question is None:
        return []
    options = [(n, texts[n], option.correct) for n, option in enumerate(question.options)]
    if poll.answers[UNFORESEEN]:
        others = [typed for (n, typed), _count in poll.typed.most_common() if n == UNFORESEEN]
        shown = printable(", ".join(others[:_MOST_TYPED_SHOWN]))
        options.append((UNFORESEEN, _("other numbers: {numbers}").format(numbers=shown), False))
    lines = typeset.markdown(question.prompt, width)
    for number, text, correct in options:
        count = poll.answers[number]
        bar = _bar(count, poll.answers.total(), correct)
        line = Text.assemble(bar, f" {count:3} {'✓' if correct else ' '} ", text)
        lines.append(typeset.spread(line, Text(), width))
    return lines
