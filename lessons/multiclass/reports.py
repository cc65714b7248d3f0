"""The drill on finding what is wrong with a report. Each has one fault, or none."""

from random import Random
from typing import NamedTuple

from coursekit.authoring.drills import Problem, choice
from coursekit.i18n import translator

_ = translator(__file__)


class Study(NamedTuple):
    aim: str
    known: str
    """A feature that is known in time."""
    leak: str
    unit: str


class Fault(NamedTuple):
    name: str
    if_present: str
    if_absent: str


def _studies() -> list[Study]:
    return [
        Study(
            _("On admission, predict whether a new patient will need surgery."),
            _("pulse on arrival"),
            _("days spent in hospital"),
            _("patient"),
        ),
        Study(
            _("On the day of a loan, predict whether a new customer will default."),
            _("income"),
            _("reminders sent about this loan"),
            _("customer"),
        ),
        Study(
            _("At enrolment, predict whether a new student will fail a course."),
            _("entrance grade"),
            _("classes missed in the course"),
            _("student"),
        ),
    ]


def _faults() -> dict[str, Fault]:
    return {
        "leak": Fault(
            _("A feature leaks the answer"),
            _("One feature is not known yet when the prediction is made."),
            _("Both features are known when the prediction is made."),
        ),
        "split": Fault(
            _("The split flatters the model"),
            _("The same people are in training and in the test. Split by person."),
            _("Nobody is both in training and in the test."),
        ),
        "threshold": Fault(
            _("The test rows were used to choose"),
            _("The threshold was fitted to the test rows. Choose it on validation rows."),
            _("The only choice, the threshold, was made on validation rows."),
        ),
        "few": Fault(
            _("The test is too small to tell"),
            _("With so few positives, one or two cases decide the result."),
            _("It has at least a hundred positives, and many more negatives."),
        ),
        "baseline": Fault(
            _("The baseline would do better"),
            _("Always answering 0 is right on every negative, which beats the model."),
            _("Always answering 0 is right only on the negatives, which is fewer."),
        ),
        "none": Fault(
            _("The report shows no fault"),
            _("The features, the split and the threshold are fair, and it beats the baseline."),
            _("Check each line: when is it known, who is in the test, and what would 0 get?"),
        ),
    }


def find_the_fault(dice: Random) -> Problem:
    faults, study = _faults(), dice.choice(_studies())
    fault, *others = dice.sample(list(faults), 4)
    rows = 10 * dice.randint(2, 3) if fault == "few" else 100 * dice.randint(10, 40)
    positives = rows // 10 * dice.randint(1, 2)
    errors = positives * (dice.randint(13, 17) if fault == "baseline" else dice.randint(5, 6)) // 10
    sound_split = dice.choice(
        [
            _("**Rows:** one for each {unit}, split at random."),
            _("**Rows:** several for each {unit}, split by {unit}."),
        ]
    )
    lines = [
        _("**Features:** age, and {feature}."),
        _("**Rows:** several for each {unit}, split at random.")
        if fault == "split"
        else sound_split,
        _("**Threshold:** the best one on the test rows.")
        if fault == "threshold"
        else _("**Threshold:** the best one on the validation rows."),
        _("**Test:** {rows} rows, {positives} of them positive. It gets {right} right."),
    ]
    story = f"{study.aim} " + _("Both errors cost the same.") + "\n\n- " + "\n- ".join(lines)
    return choice(
        dice,
        story.format(
            feature=study.leak if fault == "leak" else study.known,
            unit=study.unit,
            rows=rows,
            positives=positives,
            right=rows - errors,
        ),
        _("What is wrong with this report?"),
        faults[fault].name,
        [(faults[other].name, faults[other].if_absent) for other in others],
        faults[fault].if_present,
    )
