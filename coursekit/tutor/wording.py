"""Puts a report into the learner's language."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from coursekit.i18n import _
from coursekit.text import printable, shorten
from coursekit.tutor.brief import Finding, Report
from coursekit.tutor.error_messages import OF_ERRORS
from coursekit.tutor.fact_messages import OF_FACTS

_MOST_STAGES = 4
_LONGEST_FACT = 200


def sentence(found: Finding, stages: Mapping[str, str]) -> str:
    template = OF_ERRORS.get(found.kind) or OF_FACTS.get(found.kind)
    facts = defaultdict(str)
    for name, fact in found.facts.items():
        facts[name] = shorten(" ".join(printable(fact).split()), _LONGEST_FACT)
    if "stage" in facts:
        # An unnamed stage is a variable of the solution, which is not for showing.
        facts["stage"] = stages.get(facts["stage"], _("a value on the way"))
    return _(template).format_map(facts) if template else ""


def right_so_far(right: Sequence[str], stages: Mapping[str, str]) -> str:
    names = [stages[name] for name in right if name in stages]
    if len(names) > _MOST_STAGES and list(stages)[: len(right)] == list(right):
        return _("Right so far: everything up to {stage}.").format(stage=names[-1])
    return _("Right so far: {stages}.").format(stages=", ".join(names)) if names else ""


def where(report: Report, already_told: int | None) -> str:
    lines = report.lines
    if already_told and len(others := [line for line in lines if line != already_told]) < 2:
        return _("Look at line {line} too.").format(line=others[0]) if others else ""
    if len(lines) > 1 and report.fault_count == 2:
        return _("Look at lines {first} and {second}.").format(first=lines[0], second=lines[1])
    if len(lines) > 1:
        return _("Look at line {first}. If it is right, try line {second}.").format(
            first=lines[0], second=lines[1]
        )
    return _("Look at line {line}.").format(line=lines[0]) if lines else ""
