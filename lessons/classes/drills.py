from random import Random

from coursekit.authoring.drills import Problem, added, number
from coursekit.i18n import translator

_ = translator(__file__)

PROGRAM = """

```python
class Tally:
    def __init__(self, start):
        self.total = start
    def add(self, value):
        self.total += value
a, b = Tally({a}), Tally({b})
a.add({first})
b.add({other})
a.add({second})
```"""


def attributes(dice: Random) -> Problem | None:
    a, b, first, other, second = dice.sample(range(1, 10), 5)
    total = a + first + second
    return number(
        _("Follow this program.") + PROGRAM,
        _("What is `a.total` at the end?"),
        total,
        [
            (total + other, _("`b.add` changes only `b`. Each object has its own total.")),
            (
                a + second,
                _("The total is on `self`, so it lasts from one call to the next."),
            ),
            (first + second, _("`__init__` ran when `a` was made, and started it at {a}.")),
        ],
        _("`a` starts at {a}, and only its own calls change it: {terms} = {answer}."),
        a=a,
        b=b,
        first=first,
        other=other,
        second=second,
        terms=added([a, first, second]),
    )


DRILLS = {"attributes": attributes}
