from pathlib import Path

import pytest

from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import FaultKind, Job, Limits
from tests.support.routines import steps

SOURCE = b"""\
def steps():
    print("before")
    yield 1
    yield {"two": [2]}
    %s
"""


@pytest.fixture(scope="module")
def sandbox():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=":")
        made = Sandbox()
    with made:
        yield made


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        (b"pass", None),
        (b"1 / 0", FaultKind.EXCEPTION),
        (b"yield object()", FaultKind.SIGNATURE),
        (b"while True: pass", FaultKind.CPU),
        (b"import os; os._exit(0)", FaultKind.VANISHED),
    ],
)
def test_what_a_routine_yielded_is_kept_however_it_ends(sandbox, tmp_path, ending, kind):
    job = Job(SOURCE % ending, str(tmp_path / "a.py"), None, Limits(0.2), routine=steps)
    outcome = sandbox.start(job).wait()
    assert [(r.value, r.output) for r in outcome.cases] == [(1, "before\n"), ({"two": [2]}, "")]
    assert (outcome.module.fault and outcome.module.fault.kind) == kind
