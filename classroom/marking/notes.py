"""What the instructor may want to look at, once the answers are marked."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from classroom.marking.entries import Entry
from classroom.marking.marker import Marked
from classroom.marking.similarity import near_copies
from coursekit.course.contents import course
from coursekit.course.exercise import Exercise
from coursekit.i18n import _
from own_data.reading.problem import listed

_MOST_NAMED = 5
Results = Mapping[Entry, Mapping[str, Marked]]


def add_notes(results: Results, exercises: Sequence[Exercise]) -> None:
    for entry, answers in results.items():
        entry.notes += _on_answers(entry, answers)
    _note_copies(results, exercises)


def _on_answers(entry: Entry, answers: Mapping[str, Marked]) -> list[str]:
    def note(words: str, applies: Callable[[str, Marked], bool]) -> str:
        ids = [id for id, marked in answers.items() if applies(id, marked)]
        return words.format(items=_names(ids)) if ids else ""

    claimed = entry.submission.done if entry.submission else frozenset()
    notes = [
        note(_("Could not be marked: {items}."), lambda id, marked: marked.share is None),
        note(_("Too large to mark: {items}."), lambda id, marked: marked.is_too_large),
        note(_("Ran out of time: {items}."), lambda id, marked: marked.ran_out_of_time),
        note(
            _("Recorded as passed, but the present answer does not pass: {items}."),
            lambda id, marked: id in claimed and marked.share not in (1, None),
        ),
    ]
    if answers and not any(marked.source or marked.is_too_large for marked in answers.values()):
        notes.append(_("No answer to any of these exercises."))
    return list(filter(None, notes))


def _note_copies(results: Results, exercises: Sequence[Exercise]) -> None:
    shared: defaultdict[Entry, defaultdict[Entry, list[str]]] = defaultdict(
        lambda: defaultdict(list)
    )
    like_the_solution = defaultdict(list)
    for exercise in exercises:
        sources = {entry: answers[exercise.id].source for entry, answers in results.items()}
        copies, of_the_solution = near_copies(exercise, sources)
        for entry, others in copies.items():
            for other in others:
                shared[entry][other].append(exercise.id)
        for entry in of_the_solution:
            like_the_solution[entry].append(exercise.id)
    for entry, by_other in shared.items():
        by_items = defaultdict(list)
        for other, ids in sorted(by_other.items(), key=lambda pair: -len(pair[1])):
            by_items[_names(ids)].append(other.name)
        note = _("Worth a look: nearly the same code as {names} in {items}.")
        closest = list(by_items.items())
        for items, names in closest[:_MOST_NAMED]:
            entry.notes.append(note.format(names=listed(names, _MOST_NAMED), items=items))
        if rest := sum(len(names) for _items, names in closest[_MOST_NAMED:]):
            entry.notes.append(_("Others with similar code: {count}.").format(count=rest))
    for entry, ids in like_the_solution.items():
        note = _("Worth a look: nearly the same code as the course's solution in {items}.")
        entry.notes.append(note.format(items=_names(ids)))


def _names(ids: Sequence[str]) -> str:
    return ", ".join(course()[id].name for id in ids)
