"""Which of an exercise's hints are still of use."""

from collections.abc import Collection, Sequence

from coursekit.course.exercise_text import ExerciseText


def useful_hints(
    text: ExerciseText, right_stages: Collection[str], marks: Sequence[bool | None]
) -> list[int]:
    """The positions of those that are not about a stage or a group that is right already."""
    passed = {group for group, mark in zip(text.groups, marks, strict=False) if mark}
    # A group can share its name with a stage, and then it knows better.
    done = passed | (set(right_stages) - set(text.groups))
    return [n for n, topic in enumerate(text.hint_topics) if topic not in done]
