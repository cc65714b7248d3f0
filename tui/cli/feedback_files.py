"""What `grade --feedback` writes: a text file for each learner, which speaks of nobody else."""

import re
from collections.abc import Sequence
from pathlib import Path

from classroom.learner.names import plain_name
from classroom.marking.entries import Entry
from classroom.marking.marker import Marked
from classroom.marking.sheet import total, written
from coursekit.course.contents import Item
from coursekit.i18n import _
from coursekit.text import printable
from tui.render.wording import verdict_text

_LONGEST_NAME = 50


class FeedbackFiles:
    def __init__(self, folder: Path, entries: Sequence[Entry], items: Sequence[Item]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._items, self._paths = items, {}
        taken: set[str] = set()
        for entry in entries:
            stem = name = re.sub(r"[^\w.-]+", "_", entry.name[:_LONGEST_NAME]).strip("._-") or "_"
            number = 1
            while plain_name(name) in taken:
                number += 1
                name = f"{stem}-{number}"
            taken.add(plain_name(name))
            self._paths[entry] = folder / f"{name}.txt"

    def write(self, entry: Entry, answers: dict[str, Marked]) -> None:
        heading = _("{name}: {total} out of {most}").format(
            name=entry.name, total=written(total(entry) or 0), most=len(self._items)
        )
        parts = [heading]
        for item in self._items:
            mark = written(entry.marks.get(item.id)) or "?"
            parts.append(f"── {item.title} ({item.name}): {mark} ──")
            if item.id in answers:
                parts.append(_words_on(answers[item.id]))
        self._paths[entry].write_text(printable("\n\n".join(parts)) + "\n", "utf-8")


def _words_on(marked: Marked) -> str:
    if marked.verdict:
        return verdict_text(marked.verdict)
    if marked.share is None:
        return _("This answer could not be marked. Ask the instructor.")
    return _("No answer was handed in.")
