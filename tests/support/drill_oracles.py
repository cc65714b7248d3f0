"""Each drill's answer, worked out from the English words on the screen and without the engine."""

import math
import re
from statistics import NormalDist, fmean, pvariance

import numpy as np
from scipy import special, stats
from scipy.stats.contingency import odds_ratio
from sklearn.metrics import average_precision_score


def numbers_in(text):
    return [float(found.replace("−", "-")) for found in re.findall(r"−?\d+(?:\.\d+)?", text)]


class Screen:
    """The numbers of a problem: in its story, in its table's rows, and in its prompt."""

    def __init__(self, problem):
        self.story, _, table = problem.story.partition("\n\n")
        self.prompt = problem.question.prompt
        self.text = f"{problem.story} {self.prompt}"
        cells = [line.strip("|").split("|") for line in table.splitlines() if "|" in line]
        self.header = [cell.strip() for cell in cells[0][1:]] if cells else []
        self.names = [row[0].strip() for row in cells[2:]]
        self.rows = np.array([[float(cell) for cell in row[1:]] for row in cells[2:]])
        self.told, self.asked = numbers_in(self.story), numbers_in(self.prompt)

    def columns_named_in(self, text):
        return np.array([name in text for name in self.header])

    @property
    def quoted(self):
        return self.prompt.split('"')[1]


def share(scores, which=0):
    return scores[which] / sum(scores)


def calibration(s):
    days, rainy = s.rows.T
    return np.average((np.array(s.names, float) - rainy / days) ** 2, weights=days)


def positive_test(s):
    ill, caught, cleared = s.told
    return share([ill * caught, (100 - ill) * (100 - cleared)])


def smoothing(s):
    smoothed = s.rows[0] + s.asked[0]
    return share(smoothed, s.header.index(s.quoted))


def multinomial(s):
    powers = [1, *(s.quoted.split().count(word) for word in s.header[1:])]
    return share((s.rows**powers).prod(axis=1))


def slope_of_loss(b0, b1, x, y):
    def loss(b):
        return -np.mean(special.log_expit((2 * y - 1) * (b0 + b * x)))

    return (loss(b1 + 1e-6) - loss(b1 - 1e-6)) / 2e-6


def descent(s):
    b0, b1, x, y, rate = s.told
    return b1 - rate * slope_of_loss(b0, b1, x, y)


def odds(s):
    (given,) = s.told
    is_to_odds = "the odds" in s.prompt
    return math.exp(special.logit(given)) if is_to_odds else special.expit(math.log(given))


def four_counts(s):
    truth, said = s.rows
    return np.sum((said == ("positives" in s.prompt)) & ((truth == said) == ("true" in s.prompt)))


def flagged(s):
    scores, labels = s.rows
    return labels[scores >= s.asked[0]], labels[scores < s.asked[0]]


def error_cost(s):
    (raised, passed), (_class, alarm, miss) = flagged(s), s.told
    return alarm * sum(raised == 0) + miss * sum(passed == 1)


def auc(s):
    scores, labels = s.rows
    differences = scores[labels == 1][:, None] - scores[labels == 0]
    return np.mean((np.sign(differences) + 1) / 2)


def one_against_rest(s):
    k = "ABC".index(s.prompt[-2])
    return share(s.rows[:, k] if "precision" in s.prompt else s.rows[k], k)


def f_beta(s):
    weights = [1, s.asked[0] ** 2]
    return sum(weights) / sum(w / rate for w, rate in zip(weights, s.told, strict=True))


def both_outcomes(p):
    return [p, 1 - p]


def run_on_screen(s):
    """The story's code is run, and then the expression in the prompt."""
    *program, expression = re.findall(r"`+(?:python)?([^`]+)`+", s.text)
    names = {"np": np}
    exec("\n".join(program), names)
    return float(eval(expression, names))


def prior_shift(s):
    _one, old, _one, new = s.told
    return special.expit(special.logit([s.asked[0], 1 / new, 1 / old]) @ [1, 1, -1])


def two_categories(s):
    top, bottom = (s.header.index(plan) for plan in re.findall(r"plan (\w)", s.prompt))
    return s.rows[0, top] / s.rows[0, bottom]


def mantel_haenszel(s):
    a, b, c, d = s.rows.reshape(2, 4).T
    return sum(a * d / (a + b + c + d)) / sum(b * c / (a + b + c + d))


ORACLES = {
    "array-mask": run_on_screen,
    "array-axis": run_on_screen,
    "attributes": run_on_screen,
    "log-rules": lambda s: math.log(math.prod(np.exp(s.told) ** [1, 1, -1])),
    "conditional": lambda s: share(s.rows[:, 0]),
    "small-move": lambda s: np.polyval(s.told[:0:-1], s.asked[0] - s.told[0]),
    "zero-one": lambda s: np.mean(s.rows[0] != s.rows[1]),
    "baseline": lambda s: 1 - s.rows.max() / s.rows.sum(),
    "expected-error": lambda s: s.rows[0] @ ~s.columns_named_in(s.prompt),
    "brier": lambda s: math.dist(*s.rows) ** 2 / len(s.header),
    "log-loss": lambda s: -fmean(math.log(abs(1 - y - p)) for p, y in s.rows.T),
    "cross-entropy": lambda s: -np.log(s.rows[0]) @ s.columns_named_in(s.story),
    "expected-brier": lambda s: (s.told[0] - s.told[1]) ** 2 + s.told[0] * (1 - s.told[0]),
    "kl": lambda s: special.rel_entr(*map(both_outcomes, s.told)).sum(),
    "calibration": calibration,
    "posterior": lambda s: share(s.rows.prod(axis=0)),
    "positive-test": positive_test,
    "log-scores": lambda s: special.softmax(s.told[:2])[0],
    "variance": lambda s: pvariance(s.told),
    "density": lambda s: NormalDist(s.told[0], s.told[1] ** 0.5).pdf(s.asked[0]),
    "naive-posterior": lambda s: share(s.rows.prod(axis=1), 1),
    "smoothing": smoothing,
    "multinomial": multinomial,
    "bernoulli": lambda s: share(np.array([s.told[1], s.told[0] - s.told[1]]) + s.asked[0]),
    "absence": lambda s: stats.bernoulli.pmf(s.columns_named_in(s.quoted), s.rows[0]).prod(),
    "sigmoid": lambda s: special.expit(s.told[0] + s.told[1] * s.asked[0]),
    "gradient": lambda s: slope_of_loss(0, 0, *s.rows),
    "descent": descent,
    "boundary": lambda s: np.roots(s.told[::-1])[0],
    "odds": odds,
    "odds-ratio": lambda s: math.exp(s.told[0]) ** s.asked[0],
    "new-probability": lambda s: special.expit(special.logit(s.told[0]) + math.log(s.told[1])),
    "odds-table": lambda s: odds_ratio(s.rows.astype(int), kind="sample").statistic,
    "four-counts": four_counts,
    "precision": lambda s: share(s.rows[:, 1], 1),
    "recall": lambda s: share(s.rows[1], 1) if "recall" in s.prompt else share(s.rows[0]),
    "f-beta": f_beta,
    "threshold": lambda s: flagged(s)[0].mean(),
    "error-cost": error_cost,
    "break-even": lambda s: share(s.told),
    "roc-point": lambda s: share([sum(group == 0) for group in flagged(s)]),
    "auc": auc,
    "auc-ties": auc,
    "average-precision": lambda s: average_precision_score(s.rows[1], s.rows[0]),
    "undo-weight": lambda s: special.expit(special.logit(s.asked[0]) - math.log(s.told[0])),
    "prior-shift": prior_shift,
    "within-groups": mantel_haenszel,
    "two-categories": two_categories,
    "wald-interval": lambda s: math.exp(stats.norm.interval(0.95, *s.told)["high" in s.prompt]),
    "one-against-rest": one_against_rest,
    "averages": lambda s: fmean(s.rows[0], s.rows[1] if "weighted" in s.prompt else None),
    "fold-size": lambda s: (s.told[0] - s.told[1]) * (1 - 1 / s.told[2]),
    "choose-lambda": lambda s: float(s.header[s.rows[1].argmin()]),
    "standard-error": lambda s: stats.bernoulli(s.told[0]).std() / math.sqrt(s.told[1]),
    "cases-needed": lambda s: s.told[0] * (s.told[1] / s.asked[0]) ** 2,
    "paired-gap": lambda s: (s.rows[:, 0].sum() - s.rows[0].sum()) / s.rows.sum(),
}

METRIC_FOR_A_JOB = {
    "cancer|aircraft": "Recall",
    "deletes|bans": "Precision",
    "cat or a dog|gloves|bank": "Accuracy",
    "names in|lawsuit": "F1",
    "different scales|in order": "AUC",
    "insurer|operation": "Log loss",
    "bird|languages": "Macro F1",
    "headings": "Weighted F1",
}
