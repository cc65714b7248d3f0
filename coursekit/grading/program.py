"""Running an answer as a program, to experiment with it."""

from dataclasses import replace

from coursekit.grading.faults import fault_verdict
from coursekit.grading.output import excerpt
from coursekit.grading.verdict import Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.job import FaultKind, Job, Outcome

_MOST_LINES = 400


def program_verdict(job: Job, outcome: Outcome) -> Verdict:
    fault, output = outcome.module.fault, excerpt(outcome.module.output, _MOST_LINES)
    if fault and (fault.kind, fault.detail) != (FaultKind.EXIT, "0"):
        return replace(fault_verdict(fault, job), output=output)
    if fault:
        summary = _("Your program ended with sys.exit.")
    elif output:
        summary = _("Your program finished.")
    else:
        summary = _("Your program finished and printed nothing. Add a print to see a value.")
    return Verdict(Status.PASSED, summary, output=output)
