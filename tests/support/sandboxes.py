import os
from pathlib import Path

import pytest

from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.helper import make_spares, own_helpers


def sandbox_that_imports_tests(make=own_helpers, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
        return Sandbox(make(**options))


def sandbox_without_fork():
    return sandbox_that_imports_tests(make_spares, module="tests.support.windows_spare")
