"""One entry for each person: which submission is theirs, and where they are on the roster."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from classroom.learner.names import name_parts, plain_name
from classroom.marking.roster import Person, Roster
from classroom.marking.submissions import Submission
from coursekit.i18n import _
from own_data.reading.problem import listed


@dataclass(eq=False)
class Entry:
    name: str
    submission: Submission | None = None
    person: Person | None = None
    notes: list[str] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    """By item. One that is not here is unknown, which is not 0."""


def room_entries(submissions: list[Submission], roster: Roster | None) -> list[Entry]:
    """Two accounts of one person stay apart, since each may hold work that the other lacks."""
    entries = [_entry(submission.name, [submission]) for submission in submissions]
    rivals: defaultdict[object, list[Entry]] = defaultdict(list)
    if roster:
        matches = _matches(submissions, roster)
        for entry, submission in zip(entries, submissions, strict=True):
            entry.person, entry.notes = matches.get(submission), list(submission.notes)
    for entry in entries:
        rivals[entry.person or plain_name(entry.name)].append(entry)
    for same in rivals.values():
        latest = max(same, key=lambda entry: entry.submission.recency if entry.submission else ())
        for entry in same:
            if others := [other.name for other in same if other is not entry]:
                advice = _("Probably the same person as {names}. See: clasifica merge")
                entry.notes.append(advice.format(names=listed(others)))
            if entry is not latest:
                entry.person = None
    return _in_order(entries, roster)


def export_entries(submissions: list[Submission], roster: Roster | None) -> list[Entry]:
    matches = _matches(submissions, roster) if roster else {}
    groups: defaultdict[tuple[Person | None, str, str], list[Submission]] = defaultdict(list)
    names = {submission: _owner(submission, submissions) for submission in submissions}
    for submission, name in names.items():
        if person := matches.get(submission):
            groups[person, "", ""].append(submission)
        else:
            groups[None, plain_name(name), submission.number].append(submission)
    entries = []
    for (person, *_key), same in groups.items():
        entries.append(entry := _entry(names[_latest(same)], same))
        entry.person = person
    _note_shared_signatures(entries)
    return _in_order(entries, roster)


def _owner(submission: Submission, everyone: list[Submission]) -> str:
    """Importing a friend's export can sign yours with their name, so bob.json stays Bob's."""
    if submission.filed_as and not submission.number and not _is_filed_as_signed(submission):
        signature = plain_name(submission.signature)
        namesakes = (other for other in everyone if plain_name(other.signature) == signature)
        if any(map(_is_filed_as_signed, namesakes)):
            return submission.filed_as
    return submission.name


def _is_filed_as_signed(submission: Submission) -> bool:
    signed = set(name_parts(submission.signature))
    return bool(signed) and signed <= set(name_parts(submission.filed_as))


def _latest(same: list[Submission]) -> Submission:
    return max(same, key=lambda submission: (bool(submission.home), submission.recency))


def _entry(name: str, same: list[Submission]) -> Entry:
    chosen = _latest(same)
    notes = [note for one in same if one is chosen or not one.home for note in one.notes]
    if repeats := [one.origin for one in same if one.home and one is not chosen]:
        repeated = _("Repeated: {file} is the latest and was marked, and not {others}.")
        notes.append(repeated.format(file=chosen.origin, others=listed(repeats, limit=100)))
    return Entry(name, chosen, notes=notes)


def _note_shared_signatures(entries: list[Entry]) -> None:
    signed = defaultdict(list)
    for entry in entries:
        if entry.submission and entry.submission.signature:
            signed[plain_name(entry.submission.signature)].append((entry, entry.submission))
    for same in signed.values():
        for entry, submission in same:
            if others := listed((s.origin for _e, s in same if s is not submission), limit=100):
                note = _("Signed {name}, as is {others}.")
                entry.notes.append(note.format(name=submission.signature, others=others))


def _matches(submissions: list[Submission], roster: Roster) -> dict[Submission, Person]:
    """Part of a name counts only if it fits one person, who has no surer submission."""
    sure = {one: found[0] for one in submissions if len(found := _whose(one, roster)) == 1}
    matches, taken = dict(sure), set(sure.values())
    for submission in submissions:
        if submission in sure:
            continue
        found = _whose(submission, roster) or _any_of(roster.partly_called, submission.name)
        if len(found) == 1 and found[0] not in taken:
            matches[submission] = found[0]
            submission.notes.append(_("Matched to the roster by part of the name."))
        elif found:
            note = _("Not matched to the roster. It may be {names}.")
            submission.notes.append(note.format(names=listed(person.name for person in found)))
        else:
            submission.notes.append(_("Not on the roster."))
    return matches


def _whose(submission: Submission, roster: Roster) -> list[Person]:
    """A file's name comes before its signature, which whoever wrote the file can choose."""
    if submission.canvas_id and roster.is_from_canvas:
        return [person for person in roster.people if person.cells["ID"] == submission.canvas_id]
    filed = _any_of(roster.called, submission.filed_as)
    signed = roster.called(submission.signature or submission.login)
    if submission.number and not filed:
        return [person for person in signed if person in roster.partly_called(submission.filed_as)]
    return [person for person in filed if person in signed] or filed or signed


def _any_of(find: Callable[[str], list[Person]], path: str) -> list[Person]:
    return list(dict.fromkeys(person for name in path.split("/") for person in find(name)))


def _in_order(entries: list[Entry], roster: Roster | None) -> list[Entry]:
    """The roster's, and then the others by name."""
    by_person = {entry.person: entry for entry in entries}
    people = roster.people if roster else ()
    listed_entries = [
        by_person.get(person)
        or Entry(person.name, None, person, [_("Missing: no work was found.")])
        for person in people
    ]
    others = (entry for entry in entries if not entry.person)
    return listed_entries + sorted(others, key=lambda entry: plain_name(entry.name))
