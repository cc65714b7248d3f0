"""What to settle before reading any figure. It goes at the top of the report."""

from collections.abc import Iterator, Sequence

from coursekit.i18n import _
from coursekit.text import command_line, printable
from own_data.analysis.results import Fit, Study
from own_data.columns.doubts import Doubt, DoubtKind
from own_data.columns.kinds import Unfit
from own_data.reading.problem import listed, shown

_LONGEST_GIVEAWAY = 60


def warnings(study: Study) -> Iterator[str]:
    if study.fit:
        yield from _about_table(study.fit, len(study.rows))
    for kind in DoubtKind:
        if doubts := [doubt for doubt in study.doubts if doubt.kind is kind]:
            yield f"{doubt_text(doubts)} {_option(doubts[0])}".strip()


def _about_table(fit: Fit, rows: int) -> Iterator[str]:
    giveaways, repeats, counts = fit.checks
    if counts:
        yield _(
            "This looks like a table of counts, where “{column}” says how many cases each row "
            "stands for. Each row is taken as one case, so the figures would mean nothing. Write "
            "a row for each case."
        ).format(column=shown(counts))
    if copies := [name for name, why in fit.left_out.items() if why is Unfit.COPIES_LABEL]:
        yield _(
            "Left out for giving the answer away: {columns}. Check that the other features are "
            "known when you predict."
        ).format(columns=listed(copies))
    if giveaways:
        named = (
            _("{column} ({share:.0%} right)").format(column=shown(name, 28), share=share)
            for name, share in giveaways.items()
        )
        warning = _(
            "One column alone nearly gives the answer: {columns}. If it is not known when you "
            "predict, that is leakage: leave it out."
        ).format(columns=listed(named, limit=_LONGEST_GIVEAWAY))
        yield f"{warning} {_as_typed('--ignore', next(iter(giveaways)))}"
    if repeats and not fit.group:
        yield _(
            "{count} of {rows} rows repeat an earlier one, in every column used. If they are "
            "copies, remove them: they flatter the test, and narrow the intervals. If they are "
            "different cases that happen to match, keep them."
        ).format(count=repeats, rows=rows)


def doubt_text(doubts: Sequence[Doubt]) -> str:
    """They are all of one kind."""
    sentence = {
        DoubtKind.CODES: _(
            "Fitted as amounts, but with only a few whole values: {columns}. If those are codes, "
            "make them categories."
        ),
        DoubtKind.NAMED_AS_CODE: _(
            "Fitted as amounts, but named like codes: {columns}. If they are codes, leave them "
            "out or make them categories."
        ),
        DoubtKind.GAP_CODE: _(
            "Far from the column's other values: {columns}. If that stands for “unknown”, make "
            "it a gap."
        ),
        DoubtKind.MERGED: _(
            "Taken as one category, though the capitals differ: {columns}. To keep them apart, "
            "say that the column holds categories."
        ),
        DoubtKind.APART: _(
            "Taken as different categories, though only the capitals differ: {columns}. If they "
            "are the same, spell them alike."
        ),
        DoubtKind.NA: _("NA is taken as a category in {columns}. If it is not one, make it a gap."),
        DoubtKind.GROUPS: _(
            "Rows share a value of {columns}. If they are of one person or thing, split by that "
            "group, so that the test has only new ones."
        ),
    }[doubts[0].kind]
    named = [
        shown(d.column) + (f" ({listed(d.values, 10)})" if d.values else "") for d in doubts[:4]
    ]
    more = f" (+{len(doubts) - len(named)})" if len(doubts) > len(named) else ""
    return sentence.format(columns=", ".join(named) + more)


def _option(doubt: Doubt) -> str:
    name = doubt.column
    words = {
        DoubtKind.CODES: ["--categorical", name],
        DoubtKind.NAMED_AS_CODE: ["--ignore", name],
        DoubtKind.MERGED: ["--categorical", name],
        DoubtKind.GAP_CODE: ["--gap", f"{name}={''.join(doubt.values)}"],
        DoubtKind.NA: ["--gap", f"{name}=NA"],
        DoubtKind.GROUPS: ["--group", name],
    }.get(doubt.kind)
    return _as_typed(*words) if words else ""


def _as_typed(option: str, value: str) -> str:
    """Ready to paste, so a long name is not cut short."""
    value = " ".join(printable(value).split())
    joint = "=" if value.startswith("-") else " "  # Or it would be taken for another option.
    return f"({option}{joint}{command_line(value)})"
