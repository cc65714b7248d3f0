"""Drills on the size of folds, on reading a table of losses, and on leaks."""

from random import Random

from coursekit.authoring.drills import Problem, choice, number, table
from coursekit.i18n import translator
from engine.validation import k_fold

_ = translator(__file__)


def fold_size(dice: Random) -> Problem | None:
    k, tested = dice.choice([3, 4, 5, 6, 8, 10]), 10 * dice.randint(2, 9)
    n = k * 10 * dice.randint(2, 12)
    train, check = k_fold(n, k)[0]
    return number(
        _("Of {total} rows, {tested} are sealed as a test set. The rest go into {k} folds."),
        _("How many rows is each round's model fitted on?"),
        len(train),
        [
            (len(check), _("That is the one fold that is left out. The model gets the others.")),
            (n, _("One fold is left out in each round, to check the model on.")),
            (n + tested - len(check), _("The test rows stay sealed: no round may fit on them.")),
        ],
        _(
            "Without the test set: {total} − {tested} = {n}.\n"
            "One fold: {n} / {k} = {fold}.\n"
            "The other folds: {n} − {fold} = {answer}."
        ),
        total=n + tested,
        tested=tested,
        k=k,
        n=n,
        fold=len(check),
    )


def choose_lambda(dice: Random) -> Problem | None:
    lambdas = [step * dice.choice([1, 2, 5]) for step in (0.01, 0.1, 1, 10, 100)]
    best, floor = dice.randint(1, 3), dice.randint(45, 55)
    training = sorted(dice.sample(range(10, floor), 5))
    rises = [dice.randint(2, 4), dice.randint(6, 9), dice.randint(11, 14)]
    validated = [floor + [0, *rises][abs(at - best)] for at in range(5)]
    return number(
        _("A model's log loss was measured for five strengths of the penalty.")
        + table(
            ["λ", *lambdas],
            [_("training"), *(f"{loss / 100:.2f}" for loss in training)],
            [_("cross-validation"), *(f"{loss / 100:.2f}" for loss in validated)],
        ),
        _("Which λ do you choose?"),
        lambdas[best],
        [
            (
                lambdas[0],
                _("That has the lowest training loss, as the weakest penalty always has."),
            ),
            (lambdas[4], _("The strongest penalty underfits: its cross-validated loss is higher.")),
        ],
        _(
            "Only the cross-validated loss is measured on unseen rows.\n"
            "Its lowest is {loss}, where λ is {answer}."
        ),
        loss=floor / 100,
    )


def read_losses(dice: Random) -> Problem:
    remedies = {
        "variance": _("Strengthen the penalty"),
        "bias": _("Weaken the penalty"),
        "leak": _("Look for a leak"),
    }
    symptoms = {
        "variance": _("Overfitting shows as a low training loss, far below the other two."),
        "bias": _("Underfitting shows as three losses that are all near the baseline's."),
        "leak": _("A leak shows as a cross-validated loss far below the loss on new cases."),
    }
    baseline, low, right = dice.randint(58, 69), dice.randint(8, 22), dice.choice(list(remedies))
    high, step = baseline - dice.randint(1, 2), dice.randint(1, 3)
    losses = {
        "variance": (low, high + step, high + dice.randint(1, 5)),
        "bias": (high - step, high, high + dice.randint(-1, 1)),
        "leak": (low, low + step, high + dice.randint(-3, 5)),
    }[right]
    return choice(
        dice,
        _("Here is a model's log loss. The baseline's is {loss:.2f}.").format(loss=baseline / 100)
        + table(
            ["", _("training"), _("cross-validation"), _("new cases")],
            [_("Log loss"), *(f"{loss / 100:.2f}" for loss in losses)],
        ),
        _("What do you try first?"),
        remedies[right],
        [(remedies[other], symptoms[other]) for other in remedies if other != right],
        symptoms[right],
    )


def find_leak(dice: Random) -> Problem:
    leaky = [
        _("Kept the columns most linked to the label, in all the rows"),
        _("Replaced each town by its rate of default, over all the rows"),
        _("Copied the defaulters' rows, and then split at random"),
        _("Added the number of debt collectors' calls"),
    ]
    whys = [
        _("The test labels helped to choose the columns."),
        _("Each test row's own label went into its town's rate."),
        _("Copies of the test rows end up in training."),
        _("Those calls come after the default, so they are unknown when the loan is decided."),
    ]
    sound = [
        (
            _("Took the logarithm of income, in all the rows"),
            _("That uses only the row's own value, and learns nothing from the others."),
        ),
        (
            _("Divided each applicant's debt by their income, and then split at random"),
            _("That uses only the row's own value, and learns nothing from the others."),
        ),
        (
            _("Chose λ by cross-validation within the training rows"),
            _("The test rows had no say in that."),
        ),
        (
            _("Standardised the test rows with the training rows' means"),
            _("That is the right way round: the means were learned in training."),
        ),
        (
            _("Added the number of earlier loans repaid"),
            _("That is known on the day of the application."),
        ),
    ]
    leak = dice.randrange(len(leaky))
    story = _("A model decides on loans. Its test AUC is {auc}, but in use it does far worse.")
    return choice(
        dice,
        story.format(auc=dice.randint(88, 99) / 100),
        _("Which of its author's steps is the leak?"),
        leaky[leak],
        dice.sample(sound, 3),
        whys[leak],
    )


DRILLS = {
    "fold-size": fold_size,
    "choose-lambda": choose_lambda,
    "read-losses": read_losses,
    "find-leak": find_leak,
}
