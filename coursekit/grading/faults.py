"""Plain words for each way in which a learner's code can fail to finish."""

import importlib.util
import re

from coursekit.grading.syntax import syntax_meaning
from coursekit.grading.verdict import Status, Verdict, source_lines
from coursekit.i18n import N_, _
from coursekit.sandbox.job import MEGABYTE, Fault, FaultKind, ImportedLine, Job
from coursekit.text import printable, shorten

_MESSAGES = {
    FaultKind.SYNTAX: N_("Python cannot read this code. {detail}"),
    FaultKind.EXCEPTION: N_("Your code raised {detail}"),
    FaultKind.UNWRITTEN: N_(
        "This part is not written yet. Replace `raise NotImplementedError` with your code."
    ),
    FaultKind.MISSING: N_(
        "The task needs `{detail}`, and your file does not define it. Check its spelling and "
        "its indentation."
    ),
    FaultKind.SIGNATURE: N_(
        "Your code cannot be called, or its result used, the way the task describes. {detail}"
    ),
    FaultKind.DELEGATED: N_(
        "This calls {detail}. You may import it to compare results, but the graded code must do "
        "all its work without it."
    ),
    FaultKind.INPUT: N_(
        "Your code waits for typing, as input() does, and there is no keyboard here. Use the "
        "function's arguments, or write the values in the file."
    ),
    FaultKind.CONFINED: N_(
        "In a workshop, your code can compute, print and read your own answers. It cannot write "
        "files, use the network or start processes or threads. {detail}"
    ),
    FaultKind.REFUSED: N_(
        "Here your code cannot change your files, use the network or start processes. It can when "
        "you check it or run it. {detail}"
    ),
    FaultKind.EXIT: N_(
        "Your code called sys.exit({detail}), which ends the program. To give a result, use return."
    ),
    FaultKind.MEMORY: N_(
        "Your code asked for more than {memory} MB of memory. Look for a huge array, or a list "
        "that never stops growing."
    ),
    FaultKind.CPU: N_(
        "Your code was still running after {cpu:g} seconds of work. Look for a loop that never "
        "ends, or for slow work repeated inside a loop."
    ),
    FaultKind.WALL: N_(
        "Your code was still waiting after {wall:g} seconds. Look for a sleep, or a wait that "
        "never ends."
    ),
    FaultKind.FLOOD: N_(
        "Your code printed more than {output} MB and was stopped. Look for a print inside a loop."
    ),
    FaultKind.VANISHED: N_(
        "Your code ended its own process, as os._exit does, before giving a result."
    ),
    FaultKind.CRASHED: N_("Python itself crashed while running your code ({detail})."),
    FaultKind.UNAVAILABLE: N_("The process that runs your code stopped answering. Try again."),
}
_STATUSES = {
    FaultKind.CPU: Status.TIMEOUT,
    FaultKind.WALL: Status.TIMEOUT,
    FaultKind.UNWRITTEN: Status.FAILED,
    FaultKind.DELEGATED: Status.FAILED,
}
# It silences the error, and nearly always makes the answer wrong.
_BAD_ADVICE = re.compile(r" Use .*a\.any\(\).*")
_CURLY_QUOTE = re.compile("invalid character '([‘’“”])'")
_NUMPY_NAME = re.compile(r"module 'numpy' has no attribute '(\w+)'|`np\.(\w+)` was removed")
_NUMPY_RENAMES = {
    "ln": "np.log",
    "trapz": "np.trapezoid",
    "float": "float",
    "float_": "np.float64",
    "int": "int",
    "Inf": "np.inf",
    "Infinity": "np.inf",
    "infty": "np.inf",
    "NINF": "-np.inf",
    "NaN": "np.nan",
    "product": "np.prod",
    "math": "math",
    "in1d": "np.isin",
}


def fault_verdict(fault: Fault, job: Job) -> Verdict:
    summary = _explain(fault, job)
    lines = source_lines(job.source, [fault.line or 0])
    line = lines[0].number if lines else None
    if imported := fault.imported:
        summary, lines = _blame_imported(imported, summary, line), ()
    elif line:
        summary = _("Line {line}: {problem}").format(line=line, problem=summary)
    return Verdict(_STATUSES.get(fault.kind, Status.ERROR), printable(summary), lines=lines)


def _blame_imported(imported: ImportedLine, problem: str, own_line: int | None) -> str:
    heading = _("{file}, line {line}: {problem}")
    lines = [
        heading.format(file=imported.file, line=imported.line, problem=problem),
        f"{imported.line} | {shorten(imported.text, 160)}",
    ]
    if own_line:
        lines.append(_("Line {line} of this file leads there.").format(line=own_line))
    return "\n".join(lines)


def _explain(fault: Fault, job: Job) -> str:
    if fault.kind is FaultKind.SYNTAX or fault.line is None:
        if not _is_python_text(job.source):
            return _("This file is not UTF-8 text, so Python cannot read it. Save it as UTF-8.")
        if quote := _CURLY_QUOTE.search(fault.detail):
            return _(
                "{quote} is a curly quote, as documents and web pages use. Python needs a "
                "straight one: ' or \"."
            ).format(quote=quote[1])
        if "U+00A0" in fault.detail:
            return _("This line has a no-break space, as web pages use. Type its spaces again.")
    detail = f"{_BAD_ADVICE.sub('', fault.detail)}\n{_meaning(fault, job)}".strip()
    return _(_MESSAGES[fault.kind]).format(
        detail=detail,
        cpu=job.limits.cpu_seconds,
        wall=job.limits.wall_seconds,
        memory=job.limits.memory_bytes // MEGABYTE,
        output=job.limits.output_bytes // MEGABYTE,
    )


def _meaning(fault: Fault, job: Job) -> str:
    """Of the errors whose words alone tell what happened. The tutor explains the others."""
    if fault.kind is FaultKind.SYNTAX:
        lines = source_lines(job.source, [fault.line or 0])
        return syntax_meaning(fault.detail, lines[0].text if lines else "")
    if re.search(r"operand type\(s\) for \^|'(bitwise_)?xor'", fault.detail):
        return _("In Python, ^ is not a power. Write ** instead.")
    removed = _NUMPY_NAME.search(fault.detail)
    if removed and (new := _NUMPY_RENAMES.get(old := removed[1] or removed[2])):
        return _("This numpy has no np.{old}. Write {new}.").format(old=old, new=new)
    return ""


def _is_python_text(source: bytes) -> bool:
    try:
        return "\0" not in importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError, LookupError):
        return False
