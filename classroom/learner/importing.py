"""Adds an export to a learner's work. Whatever gives way is kept as an earlier version."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from classroom.learner import lineage, merging
from classroom.learner.files import locked, read_if_there, within_limit, write_atomically
from classroom.learner.home import answer_path
from classroom.learner.learner import Learner
from classroom.learner.names import plain_name
from classroom.learner.source import decode, is_same, only_adds_lines
from classroom.learner.transfer import Export
from classroom.learner.versions import Reason, keep, version_at
from coursekit.course.exercise import all_exercises
from coursekit.i18n import _
from coursekit.text import reason


class Outcome(Enum):
    ADDED = auto()
    SAME = auto()
    THEIRS_IS_LATER = auto()
    OURS_IS_LATER = auto()
    CONFLICT = auto()
    CONFLICT_THEIRS_PASSED = auto()


@dataclass
class Merge:
    names: defaultdict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))
    new_rows: int = 0
    problems: list[str] = field(default_factory=list)
    """Sentences on what could not be taken."""
    remarks: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        counts = _("Files added: {added}. Already here: {same}. Entries of progress added: {rows}.")
        added, same = len(self.names[Outcome.ADDED]), len(self.names[Outcome.SAME])
        sentences = {
            Outcome.THEIRS_IS_LATER: _("{name}: the imported text is later, and is now in place."),
            Outcome.OURS_IS_LATER: _("{name}: the text here is later, and stays."),
            Outcome.CONFLICT: _("{name} differs, so both are kept. The one here stays in place."),
            Outcome.CONFLICT_THEIRS_PASSED: _(
                "{name} differs, so both are kept. The one in place is from where it was passed."
            ),
        }
        details = [s.format(name=name) for key, s in sentences.items() for name in self.names[key]]
        if details:
            details.append(_("The others are under “Earlier versions”: press ctrl+p in the app."))
        return [counts.format(added=added, same=same, rows=self.new_rows), *details, *self.remarks]


def import_work(learner: Learner, export: Export, name_here: str = "") -> Merge:
    learner.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    merge, files = Merge(), _Files(learner, export)
    for name in export.files:
        try:
            if outcome := files.take(name):
                merge.names[outcome].append(name)
        except OSError as error:
            problem = _("{name} was not imported: {cause}.")
            merge.problems.append(problem.format(name=name, cause=reason(error)))
    lineage.update_lineage(learner.home, files.new_ancestors)
    merge.new_rows = merging.merge(learner.record, export.tables)
    if learner.record.trouble:
        problem = _("The progress could not be saved: {cause}.")
        merge.problems.append(problem.format(cause=learner.record.trouble))
    if export.learner and not name_here:
        learner.choose_name(export.learner)
    elif export.learner and plain_name(export.learner) != plain_name(name_here):
        remark = _("This export is signed {name}, and was added to the work of {here}.")
        merge.remarks.append(remark.format(name=export.learner, here=name_here))
    merge.remarks += [_("The export says: {text}").format(text=text) for text in export.missing]
    return merge


class _Files:
    def __init__(self, learner: Learner, export: Export) -> None:
        self._home, self._export, self._starters = learner.home, export, learner.starters()
        self._ancestors = lineage.read_lineage(learner.home)
        self.new_ancestors: lineage.Lineage = {}
        done = {row["item"] for row in export.tables["progress"] if row["done"]}
        newly_done = (done - learner.record.done()) & all_exercises().keys()
        self._passed_only_there = {answer_path(learner.home, item) for item in newly_done}

    def take(self, name: str) -> Outcome | None:
        """None if it is not a file to report. Raises OSError."""
        path, theirs = self._home / name, self._export.files[name]
        if path in self._starters:
            within_limit(theirs)  # The app would not open it.
            if not self._is_work(path, theirs):
                return None
        path.parent.mkdir(parents=True, exist_ok=True)
        if version := version_at(path):
            with locked(version.original.parent):
                if not path.exists():
                    write_atomically(path, theirs)
            return None
        with locked(path.parent):
            return self._merge(name, path, theirs)

    def _merge(self, name: str, path: Path, theirs: bytes) -> Outcome:
        ours = read_if_there(path)
        their_line = lineage.leading_to(theirs, self._export.ancestors.get(name, []))
        our_line = self._ancestors.get(name, [])
        if ours is None or not self._is_work(path, ours):
            write_atomically(path, theirs)
            self.new_ancestors[name] = lineage.joined(their_line, our_line)
            return Outcome.ADDED
        our_line = lineage.leading_to(ours, our_line)
        outcome = self._compare(path, ours, theirs, our_line, their_line)
        if outcome in (Outcome.THEIRS_IS_LATER, Outcome.CONFLICT_THEIRS_PASSED):
            is_later = outcome is Outcome.THEIRS_IS_LATER
            keep(path, ours, Reason.SUPERSEDED if is_later else Reason.CONFLICT)
            write_atomically(path, theirs)
            self.new_ancestors[name] = lineage.joined(their_line, our_line)
        elif outcome is Outcome.CONFLICT:
            keep(path, theirs, Reason.CONFLICT)
        else:
            if outcome is Outcome.OURS_IS_LATER:
                keep(path, theirs, Reason.SUPERSEDED)
            self.new_ancestors[name] = lineage.joined(our_line, their_line)
        return outcome

    def _compare(
        self, path: Path, ours: bytes, theirs: bytes, our_line: list[str], their_line: list[str]
    ) -> Outcome:
        if is_same(path, ours, theirs):
            return Outcome.SAME
        if lineage.descends(their_line, our_line):
            return Outcome.THEIRS_IS_LATER
        if lineage.descends(our_line, their_line):
            return Outcome.OURS_IS_LATER
        # With a common ancestor, both have changed since. With none, only the texts can tell.
        if path.suffix == ".py" and set(our_line).isdisjoint(their_line):
            if only_adds_lines(ours, theirs):
                return Outcome.THEIRS_IS_LATER
            if only_adds_lines(theirs, ours):
                return Outcome.OURS_IS_LATER
        if path in self._passed_only_there:
            return Outcome.CONFLICT_THEIRS_PASSED
        return Outcome.CONFLICT

    def _is_work(self, path: Path, data: bytes) -> bool:
        if path not in self._starters:
            return True  # An empty `__init__.py` has its use.
        return self._starters[path]().is_work(decode(data))
