from random import Random

from coursekit.authoring.drills import Problem, added, mixed_labels, number
from coursekit.i18n import translator

_ = translator(__file__)


def _as_code(*lines: str) -> str:
    return "".join(f"\n\n`{line}`" for line in lines)


def axis(dice: Random) -> Problem | None:
    X = [dice.sample(range(1, 10), 3) for _row in range(2)]
    along, position = dice.randint(0, 1), dice.randint(0, 1)
    column, row = [own[position] for own in X], X[position]
    terms, others = (row, column) if along else (column, row)
    return number(
        _("Here is a numpy array.") + _as_code("X = np.array({X})"),
        _("What is `X.sum(axis={axis})[{position}]`?"),
        sum(terms),
        [
            (sum(others), _("That is the other axis. Axis 0 adds down, and axis 1 adds across.")),
            (sum(map(sum, X)), _("That is the whole table. With an axis, there are several sums.")),
        ],
        _(
            "Axis 0 gives a sum for each column, and axis 1 for each row.\n"
            "Counting from 0, the one at position {position} is {terms} = {answer}."
        ),
        X=str(X),
        axis=along,
        position=position,
        terms=added(terms),
    )


def mask(dice: Random) -> Problem | None:
    x, y, label = dice.sample(range(1, 10), 5), mixed_labels(dice, 5), dice.randint(0, 1)
    kept = [value for value, own in zip(x, y, strict=True) if own == label]
    return number(
        _("Here are two numpy arrays.") + _as_code("x = np.array({x})", "y = np.array({y})"),
        _("What is `x[y == {label}].sum()`?"),
        sum(kept),
        [
            (len(kept), _("That is the sum of the mask itself. In brackets, it picks items of x.")),
            (sum(x) - sum(kept), _("Those are the items that the mask drops.")),
        ],
        _("The mask is True where y is {label}.\nAdd the items of x there: {terms} = {answer}."),
        x=str(x),
        y=str(y),
        label=label,
        terms=added(kept),
    )


DRILLS = {"array-axis": axis, "array-mask": mask}
