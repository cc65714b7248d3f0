"""Instructors' courses to test with. The texts are model-written."""

import re
from pathlib import Path

from classroom.courses.loading import switch_course
from coursekit.course.manifest import read_manifest

DOCS = Path(__file__).parents[2] / "docs"

MCC_SOLUTION = '''import numpy as np


def mcc(y_true, y_pred):
    """La correlación de Matthews, o 0 si el denominador es 0."""
    vp = np.sum((y_true == 1) & (y_pred == 1))
    vn = np.sum((y_true == 0) & (y_pred == 0))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    denominador = np.sqrt((vp + fp) * (vp + fn) * (vn + fp) * (vn + fn))
    return (vp * vn - fp * fn) / denominador if denominador else 0.0
'''
MCC_ANSWER = """import numpy as np
def mcc(y_true, y_pred):
    if y_true.std() == 0 or y_pred.std() == 0:
        return 0
    return np.corrcoef(y_true, y_pred)[0, 1]
"""
MATTHEWS = {
    "course.toml": """id = "métricas"
title = "Métricas en una tarde"
items = [
    "intro", "zero-one-loss", "confusion", "confusion-lab", "confusion-counts", "f-beta",
    "correlación", "mcc",
]
""",
    "correlación/es.md": r"""+++
title = "La correlación de Matthews"
+++

## Una cifra para cuatro celdas

```math
\text{MCC} = \frac{\text{VP} \times \text{VN} - \text{FP} \times \text{FN}}{\sqrt{d}}
```

## Todo al revés {#reves}

```question
Un clasificador se equivoca siempre. ¿Cuál es su MCC?
- [ ] 0
  Eso da el azar.
- [x] −1
  Es una correlación perfecta, pero inversa.
```
""",
    "mcc/es.md": """+++
title = "Calcula el MCC"
+++

Escribe **`mcc(y_true, y_pred)`**. Si el denominador es 0, devuelve 0.

```python
mcc(np.array([1, 1, 0, 0]), np.array([1, 0, 0, 0]))  # 0.577
```
""",
    "mcc/solution.py": MCC_SOLUTION,
    "mcc/cases.py": """import numpy as np

from coursekit.authoring.cases import Group, case


def groups(random):
    def ask(y_true, y_pred):
        return case("mcc(y_true, y_pred)", y_true=np.array(y_true), y_pred=np.array(y_pred))

    return [
        Group("mezcla", [ask(*random.integers(0, 2, (2, size))) for size in (7, 40, 99)]),
        Group("una clase", [ask([1, 0], [1, 1])]),
    ]
""",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def use_items(folder, items):
    """Switch to a course of these built-in items."""
    files = {"course.toml": f'id = "own"\ntitle = "Own"\nitems = {items!r}\n'}
    switch_course(read_manifest(write(folder / "own", files)))


def files_in(*pages):
    """The files of an example in the docs, which are named in comments."""
    text = "".join((DOCS / page).read_text("utf-8") for page in pages)
    found = re.findall(r"^<!-- (\S+) -->\n(`{3,})\w+\n(.*?)^\2$", text, re.S | re.M)
    return {name: body for name, _fence, body in found}


def documented():
    files = files_in("authoring.md", "authoring-extras.md")
    message = 'mistakes.accuracy-instead = "You count the labels that agree."'
    files = edited(files, "error_rate/en.md", 'wrong."\n', f'wrong."\n{message}\n')
    return edited(files, "course.toml", '"errors",', '"errors", "errors-lab",')


def edited(files, name, old, new):
    assert old in files[name]
    return files | {name: files[name].replace(old, new)}


def listing(*items, course_id="short"):
    return {"course.toml": f'id = "{course_id}"\ntitle = "Short"\nitems = {list(items)}\n'}
