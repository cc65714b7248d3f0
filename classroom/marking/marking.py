"""Marks a class from start to end."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from classroom.marking.entries import Entry
from classroom.marking.marker import Marked, Marker
from classroom.marking.notes import add_notes
from coursekit.course.contents import Item, Kind
from coursekit.course.exercise import all_exercises
from coursekit.i18n import language, set_language
from coursekit.sandbox.client import Sandbox

Explain = Callable[[Entry, dict[str, Marked]], object]
"""Called for each learner, while their language is the present one."""


def mark_class(
    entries: Sequence[Entry],
    items: Sequence[Item],
    sandbox: Sandbox,
    seed: int,
    explain: Explain | None,
    on_step: Callable[[], object],
) -> None:
    """Fills in each entry's marks and notes. The sandbox must confine."""
    exercises = [all_exercises()[item.id] for item in items if item.kind is Kind.EXERCISE]
    marker = Marker(sandbox, exercises, seed, explains=explain is not None)
    instructors, by_language, results = language(), defaultdict(list), {}
    for entry in entries:
        if (work := entry.submission) and work.home:
            spoken = work.language if explain and work.language else instructors
            by_language[spoken].append((entry, work.home))
            # A lesson or a lab leaves nothing to rerun.
            entry.marks = {i.id: i.id in work.done for i in items if i.kind is not Kind.EXERCISE}
    try:
        for spoken, learners in by_language.items():
            set_language(spoken)
            marked = marker.mark([home for _entry, home in learners])
            for (entry, _home), answers in zip(learners, marked, strict=True):
                results[entry] = answers
                entry.marks |= {id: m.share for id, m in answers.items() if m.share is not None}
                if explain:
                    explain(entry, answers)
                on_step()
    finally:
        set_language(instructors)
    add_notes(results, exercises)
