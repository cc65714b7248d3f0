"""Drills on Gaussian naive Bayes: fitting a bell, reading it, and classifying a point."""

import math
from random import Random

from coursekit.authoring.drills import Problem, added, listed, number, table, tenths
from coursekit.i18n import translator
from engine.bayes import joint_scores, posterior
from engine.naive_bayes import gaussian_density, gaussian_fit

_ = translator(__file__)


def variance(dice: Random) -> Problem | None:
    n = dice.choice([3, 4, 5])
    x = [dice.randint(1, 12) for _row in range(n)]
    if sum(x) % n:
        return None
    _priors, means, variances = gaussian_fit([[value] for value in x], [0] * n)
    mean, spread = means.item(), variances.item()
    return number(
        _("In the rows of one class, a feature takes the values {x}."),
        _("What variance σ² does Gaussian naive Bayes learn, before any smoothing?"),
        spread,
        [
            (spread * n / (n - 1), _("That divides by n − 1. This model divides by n.")),
            (math.sqrt(spread), _("That is the standard deviation σ. The variance is its square.")),
            (spread * n, _("That is the sum of the squares. Divide by the {n} rows.")),
            (spread + mean**2, _("That squares the values themselves. Subtract the mean first.")),
        ],
        _(
            "The mean is {total} / {n} = {mean}, so the gaps from it are {gaps}.\n"
            "Square each and add: {squares} = {summed}.\n"
            "Divide by n: {summed} / {n} = {answer}."
        ),
        x=listed(x),
        n=n,
        total=sum(x),
        mean=mean,
        gaps=listed(value - mean for value in x),
        squares=added((value - mean) ** 2 for value in x),
        summed=spread * n,
    )


def density(dice: Random) -> Problem | None:
    mean, deviation = dice.randint(2, 20), dice.choice([0.5, 2, 3, 4])
    x, var = mean + deviation * dice.choice([-2, -1, -0.5, 0.5, 1, 2]), deviation**2
    height, peak = float(gaussian_density(x, mean, var)), float(gaussian_density(mean, mean, var))
    power = math.log(height / peak)
    return number(
        _("In one class, a feature has the mean μ = {mean} and the variance σ² = {var}."),
        _("What is its Gaussian density at x = {x}?"),
        height,
        [
            (
                float(gaussian_density(x, mean, var**2)),
                _("That takes {var} for the standard deviation. It is already the variance."),
            ),
            (height / peak, _("That is the exponential alone. Divide it by √(2πσ²).")),
            (height * peak, _("The square root is missing from √(2πσ²).")),
            (peak * math.exp(2 * power), _("The exponent divides by 2σ², not by σ².")),
            (
                peak * math.exp(-power),
                _("The exponent lacks its minus sign. A bell falls away from its mean."),
            ),
        ],
        _(
            "The exponent is −({x} − {mean})² / (2 × {var}) = {power}, and exp of it is "
            "{fall}.\n"
            "The height at the mean is 1 / √(2π × {var}) = {peak}.\n"
            "Multiply: {fall} × {peak} ≈ {answer}."
        ),
        is_rough=True,
        mean=mean,
        var=var,
        x=x,
        power=power,
        fall=height / peak,
        peak=peak,
    )


def one_point(dice: Random) -> Problem | None:
    prior = tenths(dice)
    priors = [1 - prior, prior]
    rows = [[tenths(dice), tenths(dice)] for _class in priors]
    products = [[math.prod(row) for row in rows]]
    zero, one = joint_scores(priors, products)[0]
    return number(
        _(
            "A naive Bayes model meets a new point. These are its priors, and the density "
            "of each of the point's two features in each class."
        )
        + table(
            [_("class"), _("prior"), "p(x₁)", "p(x₂)"], *([k, priors[k], *rows[k]] for k in (0, 1))
        ),
        _("What is the probability of class 1?"),
        posterior(priors, products)[0, 1],
        [
            (one, _("That is class 1's score. Divide it by the sum of both scores.")),
            (posterior([0.5, 0.5], products)[0, 1], _("That leaves out the priors.")),
            (
                posterior(priors, [[sum(row) for row in rows]])[0, 1],
                _("That adds the densities. Independent features multiply."),
            ),
            (posterior(priors, products)[0, 0], _("That is the probability of class 0.")),
        ],
        _(
            "Class 0 scores {first} = {zero}.\n"
            "Class 1 scores {second} = {one}.\n"
            "Divide by their sum: {one} / {total} = {answer}."
        ),
        first=listed([priors[0], *rows[0]], " × "),
        second=listed([priors[1], *rows[1]], " × "),
        zero=zero,
        one=one,
        total=zero + one,
    )


DRILLS = {"variance": variance, "density": density, "naive-posterior": one_point}
