"""What the editor makes of half-typed code. A | marks the cursor."""

import importlib
import inspect
import random
import re
import sys

import pytest

from coursekit.course.exercise import all_exercises
from coursekit.i18n import set_language
from tui.widgets.editing import comments, library
from tui.widgets.editing.completion import completions
from tui.widgets.editing.source import Source


def source(code):
    return Source.read(code.replace("|", ""), code.index("|"))


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("def f(y_true):\n    return y_t|", "rue"),
        ("prior = 1\nprice = 2\npri|", "ce"),
        ("x = hel|\ndef helper(): pass", "per"),
        ("año = 1\nañ|", "o"),
        ("ret|", "urn"),
        ("whi|", "le"),
        ("np.ze|", "ros"),
        ("f(np.nan_to|)", "_num"),
        ("np.linalg.no|", "rm"),
        ("import numpy as n\nn.uni|", "que"),
        ("math.sq|", "rt"),
        ("self.means = 1\nself.m|", "eans"),
        ("def predict(self, X): pass\nself.pr|", "edict"),
        ("X[0].sh|", "ape"),
    ],
)
def test_the_likeliest_completion(code, ending):
    assert completions(source(code))[0] == ending


@pytest.mark.parametrize(
    "code",
    [
        "r|",
        "np.|",
        "np.log|",
        "total = totals = 0\ntotal|",
        "re|sult",
        "# ret|",
        "'ret|",
        '"""One.\nret|\n"""',
        '"""A wombat."""  # wombat\nwom|',
        "def ret|",
        "x = 1.s|",
        "self.sh|",
    ],
)
def test_where_nothing_is_offered(code):
    assert completions(source(code)) == []


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("np.clip(p, |", "np.clip(a, a_min, a_max)"),
        ("np.sum(np.log(p|))", "np.log(x)"),
        ("np.sum(np.log(p) * len(y[0|", "np.sum(a, axis=None)"),
        ("np.where(x == ')',  # (\n    |", "np.where(condition, x, y)"),
        ("from math import exp, log as ln\nln(|", "ln(x)"),
        ("X[y == k].var(|", ".var(axis=None, ddof=0)"),
        ("np.median(|", "np.median(a, …)"),
        ("np.log(p)|", None),
        ("np.nothing(|", None),
        ("np.pi(|", None),
        ("sum(|", None),
    ],
)
def test_the_call_around_the_cursor(code, call):
    found = library.signature(source(code))
    assert (found and found.call) == call


def test_nothing_that_the_file_names_is_imported():
    assert completions(source("import this\nthis.s|")) == []
    assert library.signature(source("import this\nthis.s(|")) is None
    assert "this" not in sys.modules


def test_each_explanation_is_true_to_the_library_and_fits_its_line(language):
    for name, (parameters, help_line) in library.explained().items():
        module, _, function = name.partition(".")
        function = getattr(importlib.import_module(module), function)
        for parameter in re.findall(r"(?:^|, )(\w+)", parameters):
            assert re.search(rf"\b{parameter}\b", inspect.getdoc(function)), (name, parameter)
        assert len(f"{name.replace('numpy', 'np')}({parameters})  {help_line}") <= 74, name


def test_what_the_solutions_call_is_explained_in_spanish():
    set_language("es")
    code = "".join(each.solution.path.read_text("utf-8") for each in all_exercises().values())
    used = {f"numpy.{name}" for name in re.findall(r"\bnp\.(\w+)\(", code)}
    assert used <= library.explained().keys()
    assert library.signature(source("np.log(|")).help == "El logaritmo natural de cada valor."


def test_any_text_can_be_read():
    dice = random.Random(0)
    parts = [*"()[]'\"#\\\n .,xñ1", '"""', "np.", "self.", "import ", "from ", " as ", "sum", "lo"]
    for _ in range(3000):
        text = "".join(dice.choices(parts, k=12))
        read = Source.read(text, dice.randint(0, len(text)))
        assert len(read.before + read.after) == len(text)
        assert all(completions(read))
        library.signature(read)


def test_comments_go_on_in_one_column_and_come_off_again():
    code = ["    if x:  # Why.", "", "        # Note.", "        y = 1"]
    commented = comments.toggled(code)
    assert commented == ["    # if x:  # Why.", "", "    #     # Note.", "    #     y = 1"]
    assert comments.toggled(commented) == code
