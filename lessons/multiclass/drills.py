"""Drills on one class against the rest, on averages, and on choosing a metric."""

from random import Random

import numpy as np

from coursekit.authoring.drills import Problem, added, choice, listed, number, table, three_parts
from coursekit.i18n import translator
from engine.multiclass import class_average, one_against_rest
from lessons.multiclass.reports import find_the_fault
from lessons.multiclass.stories import metrics

_ = translator(__file__)


def one_class(dice: Random) -> Problem | None:
    matrix = np.array(
        [
            [dice.randint(8, 30) if i == j else dice.randint(0, 7) for j in range(3)]
            for i in range(3)
        ]
    )
    k, is_precision = dice.randrange(3), dice.random() < 0.5
    counts = one_against_rest(matrix)[k]
    by_column = (
        counts.precision,
        _("That divides by the column, so it is the precision. Recall divides by the row."),
    )
    by_row = (
        counts.recall,
        _("That divides by the row, so it is the recall. Precision divides by the column."),
    )
    line = (matrix[:, k] if is_precision else matrix[k]).tolist()
    true, predicted = _("true {name}"), _("predicted {name}")
    return number(
        _("This is the confusion matrix of a model with three classes.")
        + table(
            ["", *(predicted.format(name=name) for name in "ABC")],
            *([true.format(name=name), *row] for name, row in zip("ABC", matrix, strict=True)),
        ),
        _("What is the precision of class {name}?")
        if is_precision
        else _("What is the recall of class {name}?"),
        counts.precision if is_precision else counts.recall,
        [
            by_row if is_precision else by_column,
            (
                matrix.trace() / counts.total,
                _("That is the accuracy of the whole model. Look at class {name} alone."),
            ),
            (counts.tp / counts.total, _("That divides by every case in the matrix.")),
        ],
        (
            _("Its column holds all that was called {name}: {line} = {total}.")
            if is_precision
            else _("Its row holds all that is truly {name}: {line} = {total}.")
        )
        + "\n"
        + _("The hits are on the diagonal: {hits} / {total} = {answer}."),
        name="ABC"[k],
        line=added(line),
        total=sum(line),
        hits=counts.tp,
    )


def averages(dice: Random) -> Problem | None:
    scores = [dice.randint(4, 19) / 20 for _class in range(3)]
    supports = [10 * part for part in three_parts(dice, 10)]
    macro, weighted = (class_average(scores, supports, kind) for kind in ("macro", "weighted"))
    story = _("A report gives each class's F1, and its support: its number of true cases.") + table(
        [_("class"), *"ABC"], ["F1", *scores], [_("support"), *supports]
    )
    if dice.random() < 0.5:
        return number(
            story,
            _("What is the macro F1?"),
            macro,
            [
                (weighted, _("That is the weighted F1. The macro average ignores the supports.")),
                (sum(scores), _("That is the sum. Divide by the 3 classes.")),
            ],
            _(
                "Each class has one vote, whatever its size: {terms} = {total}.\n"
                "Divide by the number of classes: {total} / 3 = {answer}."
            ),
            terms=added(scores),
            total=sum(scores),
        )
    return number(
        story,
        _("What is the weighted F1?"),
        weighted,
        [
            (macro, _("That is the macro F1. Weigh each class by its support.")),
            (weighted / 3, _("That divides by 3 as well. The weights already add up to 1.")),
            (weighted * 100, _("That is the weighted sum. Divide by the 100 cases.")),
        ],
        _(
            "Each case has one vote: {terms} = {total}.\n"
            "Divide by the number of cases: {total} / 100 = {answer}."
        ),
        terms=" + ".join(listed(pair, " × ") for pair in zip(supports, scores, strict=True)),
        total=weighted * 100,
    )


def which_metric(dice: Random) -> Problem:
    known = metrics()
    best = dice.choice(list(known.values()))
    return choice(
        dice,
        dice.choice(best.jobs).format(few=dice.randint(3, 9), many=10 * dice.randint(4, 30)),
        _("Which metric do you look at first?"),
        best.name,
        [(known[rival].name, known[rival].nature) for rival in best.rivals],
        f"{best.need}\n{best.nature}",
    )


DRILLS = {
    "one-against-rest": one_class,
    "averages": averages,
    "which-metric": which_metric,
    "find-the-fault": find_the_fault,
}
