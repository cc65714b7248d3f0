"""Explains the failure of an answer that has the task's examples written into it."""

import math
import re

_DECIMAL = re.compile(r"(?<![\w.])\d*\.\d+")
_EXAMPLE_RESULT = re.compile(r"  # (.*)")
_NOT_GRADED = re.compile(r"#.*|^if __name__ (?s:.*)|\"\"\"(?s:.*?)\"\"\"", re.M)


def copied_from_task(source: bytes, task: str) -> str | None:
    """A number in the code that is an example's result, too particular to be there by chance."""
    results = _DECIMAL.findall(" ".join(_EXAMPLE_RESULT.findall(task)))
    particular = [float(text) for text in results if len(text.replace(".", "").strip("0")) >= 3]
    written: list[str] = _DECIMAL.findall(_NOT_GRADED.sub("", source.decode(errors="replace")))
    for text in written:
        if any(math.isclose(float(text), result, abs_tol=5e-5) for result in particular):
            return text
    return None
