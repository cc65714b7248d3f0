"""Seeded wrong answers in legal but unusual Python, and what the tutor makes of them."""

import ast
import random
import re
from dataclasses import replace

from tests.support.answers import correct_answers
from tests.support.tutor import tutor_for

# Each takes the place of a statement, STATEMENT.
STATEMENTS = [
    "match [1, {'k': 2}]:\n case [0, *rest] | [_, _, *rest]: pass\n"
    " case [one, {'k': int(two), **more}] if two:\n  STATEMENT",
    "if (flag := 1):\n STATEMENT",
    "for _ in range(1):\n STATEMENT\nelse:\n pass",
    "while True:\n STATEMENT\n break",
    "try:\n STATEMENT\nexcept (KeyError, OSError) as error:\n raise\nfinally:\n pass",
    "try:\n pass\nexcept* OSError:\n pass\nSTATEMENT",
    "with __import__('contextlib').nullcontext((1, 2)) as (one, *rest):\n STATEMENT",
    "global calls\ncalls = 0\ncalls += 1\nSTATEMENT",
    "count = 0\ndef bump():\n nonlocal count\n count += 1\nbump()\nSTATEMENT",
    "class Outer:\n class Inner:\n  size: int = 1\n  def get(self): return self.size\n"
    "size = Outer.Inner().get()\nSTATEMENT",
    "def items():\n got = yield 1\n yield from (2, 3)\n return got\nfound = [*items()]\nSTATEMENT",
    "async def stream():\n yield 1\nasync def later():\n async for one in stream(): await nap()\n"
    "async def nap(): return [x async for x in stream()]\nnext(later().__await__(), 0)\nSTATEMENT",
    "def nothing(): ...\ndef silent():\n 'Only words.'\nnothing(); silent()\nSTATEMENT",
    "first, *others = [1], 2, 3\nfirst[0], (a1, b1) = c1 = others[0], (1, 2)\ndel c1\nSTATEMENT",
    "declared: float\nassert ..., f'{1!r:>{2}}'\nimport os.path as where, math\nSTATEMENT",
    "huge = 10 ** 5000, HUGE_NUMBER, 1e999, 2j, b'\\xff', '\\ud800'\nSTATEMENT",
    "loop = []\nloop.append(loop)\ntable = {None: loop, (1, 2): {3}}\nSTATEMENT",
    "many = HUGE_LIST\nSTATEMENT",
    "long = HUGE_SUM\nSTATEMENT",
    "return",
    "pass",
]
# Each takes the place of a value, VALUE, that is assigned or returned.
VALUES = [
    *("(held := VALUE)", "(lambda: VALUE)()", "(lambda *a, k=0, **b: a[k])(*[VALUE], **{})"),
    *("next(VALUE for _ in 'x')", "{k: VALUE for k in (0,)}[0]", "VALUE if 0 < 1 < 2 else None"),
    *("{'result': VALUE}", "{1: VALUE, 'a': None}", "str(VALUE)", "'año [b]'", "None", "..."),
    *("(VALUE for _ in 'x')", "lambda: VALUE", "[VALUE, [1, [2]]]", "(VALUE,)", "{1, 2}", "[]"),
    *("10 ** 400", "10 ** 5000", "[10 ** 400, 1]", "VALUE * 1j", "VALUE * 1e999", "b'x'", "int"),
    *("range(10 ** 5)", "(yield VALUE)", "__import__('numpy').array([VALUE, None], object)"),
    *("__import__('fractions').Fraction(1, 3)", "__import__('numpy').array(['a', 'b'])"),
]
# Put in last, because `ast.unparse` refuses some of them.
_HUGE = {
    "HUGE_NUMBER": "0x" + "f" * 4000,
    "HUGE_LIST": str([1.5] * 1500),
    "HUGE_SUM": "1+" * 300 + "1",
}
_DECORATOR = """
def logged(function, /):
    def wrapper(*arguments, **options):
        return function(*arguments, **options)
    return wrapper
"""


def _fill(template, hole, node):
    text = ast.unparse(node)
    if hole == "VALUE":
        return ast.parse(template.replace(hole, f"({text})"), mode="eval").body
    indent = template.partition(hole)[0].rpartition("\n")[2]
    return ast.parse(template.replace(hole, text.replace("\n", "\n" + indent))).body


def _odd_statement(dice, function):
    place = dice.randrange(len(function.body))
    odd = _fill(dice.choice(STATEMENTS), "STATEMENT", function.body[place])
    function.body[place : place + 1] = odd


def _odd_value(dice, function):
    holders = [n for n in ast.walk(function) if isinstance(n, ast.Assign | ast.Return) and n.value]
    if holders:
        holder = dice.choice([holders[-1], dice.choice(holders)])
        holder.value = _fill(dice.choice(VALUES), "VALUE", holder.value)


def _odd_function(dice, function):
    match dice.randrange(6):
        case 0:
            function.decorator_list.append(ast.Name("logged"))
        case 1:
            function.__class__ = ast.AsyncFunctionDef
        case 2:
            function.body = [ast.Pass()]
        case 3:
            function.args.vararg, function.args.kwarg = ast.arg("extra"), ast.arg("named")
        case 4:
            function.args.posonlyargs, function.args.args = function.args.args, []
        case 5:
            names = [n for n in ast.walk(function) if isinstance(n, ast.Name)]
            own = {n.id for n in names if isinstance(getattr(n, "ctx", None), ast.Store)}
            for name in names:
                if name.id in own:
                    name.id += "_año漢σ"


def _slip(dice, tree):
    """So that the tutor has something to look for, even where the oddity changes nothing."""
    sums = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp)]
    if sums:
        node = dice.choice(sums)
        node.op = ast.Add() if isinstance(node.op, ast.Sub) else ast.Sub()


def odd_answer(exercise_id, seed):
    dice = random.Random(f"{exercise_id} {seed}")
    while True:
        tree = ast.parse(dice.choice(correct_answers(exercise_id)).read_bytes())
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        _slip(dice, tree)
        for change in dice.choices([_odd_statement, _odd_value, _odd_function], (4, 3, 1), k=3):
            change(dice, dice.choice(functions))
        source = _DECORATOR + re.sub(r"HUGE_[A-Z]+", lambda m: _HUGE[m[0]], ast.unparse(tree))
        try:
            compile(source, "answer.py", "exec")
        except SyntaxError:  # Some do not go together, as a walrus in a comprehension's range.
            continue
        return source


def consult_tutor(sandbox, exercise_id, source):
    """As the app does, and then in this process, where the sandbox cannot hide an exception."""
    tutor = tutor_for(sandbox, exercise_id, source)
    job = tutor._job() if tutor.is_pending else None
    tutor.look()
    if job:
        list(job.routine(replace(job, routine=None)))
    return tutor.report
