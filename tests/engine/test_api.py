import doctest
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import engine

PAGE = Path(__file__).parents[2] / "docs" / "engine.md"


def test_the_examples_of_the_page_are_true():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_the_page_gives_every_export_with_its_parameters():
    for name in engine.__all__:
        parameters = ", ".join(inspect.signature(getattr(engine, name)).parameters)
        assert f"`{name}({parameters})`" in PAGE.read_text(encoding="utf-8").replace("*", "")


def test_importing_loads_only_what_is_asked_for():
    code = """
import sys, engine
assert "numpy" not in sys.modules
from engine import datasets
assert "engine.api" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=PAGE.parents[1])


def test_an_unknown_name_is_an_import_error():
    with pytest.raises(ImportError):
        from engine import no_such_name  # noqa: F401
