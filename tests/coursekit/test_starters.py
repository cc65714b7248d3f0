"""The starter and the shown solution, as they are made from `solution.py`."""

from pathlib import Path

import pytest

from coursekit.course.solution import Solution

GAP = "raise NotImplementedError\n"
STARTERS = {
    "def f(x):\n    # Secret.\n    return x\n    # Secret.\n": f"def f(x):\n    {GAP}",
    'def f(x):\n\t"""A.\n\n\tB."""\n\treturn x': f'def f(x):\n\t"""A.\n\n\tB."""\n\t{GAP}',
    "def f(\n    x,\n):\n\n    return x\n": f"def f(\n    x,\n):\n    {GAP}",
    "def ñ(x): return x\n": f"def ñ(x): {GAP}",
    "def f(x):\n    @cache\n    def g(): pass\n": f"def f(x):\n    {GAP}",
    "# Public.\n@cache\ndef f(x):\n    return x\n": f"# Public.\n@cache\ndef f(x):\n    {GAP}",
    "A = 1\n\n\n# Secret.\n@cache\ndef _f():\n    return 1\n\n\nB = 2\n": "A = 1\n\n\nB = 2\n",
    "def f(x):  # given\n    return x\n": "def f(x):\n    return x\n",
    "def _f(x):  # given\n    return x\n": "def _f(x):\n    return x\n",
    "def f(x):\n    y = x  # given\n    return y\n": f"def f(x):\n    {GAP}",
    "def f(x):\n    # given\n    return x\n": f"def f(x):\n    {GAP}",
    "def f(x):\n    y = x\n# Secret.\n    return y\n": f"def f(x):\n    {GAP}",
    "class A:\n def __init__(self):\n  pass": f"class A:\n def __init__(self):\n  {GAP}",
    "from a import b, c  # supplied\nX = 1\n": "# from a import b, c\nX = 1\n",
}


def solution(source):
    return Solution(Path("solution.py"), source)


@pytest.mark.parametrize("source", STARTERS)
def test_the_starter(source):
    assert solution(source).starter() == STARTERS[source]


def test_what_is_shown_leaves_out_the_experiment_and_the_supplied_import():
    source = (
        "import math\n\n# Ready.\nfrom a import b  # supplied\nfrom c import d  # supplied\n\n\n"
        "def f():  # given\n    return b()\n\n\nif __name__ == '__main__':\n    print(f())\n"
    )
    assert solution(source).shown() == "import math\n\n\ndef f():\n    return b()\n"


def test_only_whole_lines_of_comments_and_strings_are_translated():
    source = 'def one():\n    """one\n    one more"""\n    return "one"  # one\n'
    translated = solution(source).translated({"one": 'un "1"'}).source
    expected = 'def one():\n    """un \\"1\\"\n    one more"""\n    return "un \\"1\\""  # un "1"\n'
    assert translated == expected
