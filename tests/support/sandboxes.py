from pathlib import Path

import pytest

from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.helper import make_helpers


def sandbox_that_imports_tests(**options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=":")
        return Sandbox(make_helpers(**options))
