"""Drills on multinomial and Bernoulli naive Bayes."""

import math
from random import Random

import numpy as np

from coursekit.authoring.drills import Problem, added, listed, mixed_labels, number, table, tenths
from coursekit.i18n import translator
from engine.bayes import joint_scores, posterior
from engine.discrete_bayes import BernoulliNB, MultinomialNB

_ = translator(__file__)


def _words() -> list[str]:
    return [_("win"), _("money"), _("meeting"), _("today")]


def _unsmoothed_below() -> str:
    return _("What is added above the line must be added below it too.")


def smoothing(dice: Random) -> Problem | None:
    counts, alpha, j = (
        [dice.randint(0, 9) for _word in range(4)],
        dice.choice([0.5, 1, 1, 2]),
        dice.randrange(4),
    )
    count, total = counts[j], sum(counts)
    if not total:
        return None
    return number(
        _("The vocabulary has four words. This is how often spam used each.")
        + table(["", *_words()], ["spam", *counts]),
        _('In the multinomial model with α = {alpha}, what is spam\'s θ for "{word}"?'),
        MultinomialNB(alpha).estimate(np.array([counts], float), np.array([1]))[0, j],
        [
            (count / total, _("That is the share before smoothing. Add α to every count.")),
            ((count + alpha) / total, _unsmoothed_below()),
            (
                (count + alpha) / (total + alpha),
                _("The bag gains α copies of every word, so add αV below the line."),
            ),
            (
                (count + alpha) / (total + 2 * alpha),
                _("V is the number of words in the vocabulary, not the number of classes."),
            ),
        ],
        _(
            "Spam has N = {counts} = {total} words, and V = 4.\n"
            "θ = ({count} + {alpha}) / ({total} + {alpha} × 4) = {answer}."
        ),
        alpha=alpha,
        word=_words()[j],
        counts=added(counts),
        total=total,
        count=count,
    )


def message(dice: Random) -> Problem | None:
    prior = tenths(dice)
    priors = [prior, 1 - prior]
    thetas = [[dice.randint(1, 4) / 10 for _word in range(2)] for _class in priors]
    likelihoods = [[twice**2 * once for twice, once in thetas]]
    spam, wanted = joint_scores(priors, likelihoods)[0]
    repeated, single = dice.sample(_words(), 2)
    return number(
        _("A multinomial model has these priors, and these θ for two of its words.")
        + table(
            ["", _("prior"), repeated, single],
            ["spam", priors[0], *thetas[0]],
            [_("ham"), priors[1], *thetas[1]],
        ),
        _('What is the probability that "{twice} {once} {twice}" is spam?'),
        posterior(priors, likelihoods)[0, 0],
        [
            (
                posterior(priors, [[math.prod(row) for row in thetas]])[0, 0],
                _('That counts "{twice}" once. Each time that it appears is another factor.'),
            ),
            (posterior([0.5, 0.5], likelihoods)[0, 0], _("That leaves out the priors.")),
            (spam, _("That is spam's score. Divide it by the sum of both scores.")),
            (
                posterior(priors, [[2 * twice + once for twice, once in thetas]])[0, 0],
                _("That adds the θ. Independent words multiply."),
            ),
        ],
        _(
            "Spam scores {p} × {a}² × {b} = {spam}.\n"
            "Ham scores {not_p} × {c}² × {d} = {wanted}.\n"
            "Divide by their sum: {spam} / {total} = {answer}."
        ),
        twice=repeated,
        once=single,
        p=prior,
        not_p=1 - prior,
        a=thetas[0][0],
        b=thetas[0][1],
        c=thetas[1][0],
        d=thetas[1][1],
        spam=spam,
        wanted=wanted,
        total=spam + wanted,
    )


def coin(dice: Random) -> Problem | None:
    n, alpha = dice.randint(4, 18), dice.choice([1, 1, 2])
    having, vocabulary = dice.randint(1, n - 1), dice.choice([10, 20, 50])
    uses = having + dice.randint(1, 6)
    theta = BernoulliNB(alpha).estimate(np.array([[having]], float), np.array([n]))
    return number(
        _(
            'There are {n} spam messages. The word "{word}" is in {having} of them, '
            "{uses} times in all. The vocabulary has {vocabulary} words."
        ),
        _("In the Bernoulli model with α = {alpha}, what is spam's θ for that word?"),
        theta.item(),
        [
            (having / n, _("That is the share before smoothing.")),
            (
                (uses + alpha) / (n + 2 * alpha),
                _("That counts every use. Bernoulli counts the messages that have the word."),
            ),
            (
                (having + alpha) / (n + alpha),
                _("A word is present or absent, and each gains α. Add 2α below the line."),
            ),
            (
                (having + alpha) / (n + alpha * vocabulary),
                _("αV belongs to the multinomial model. Here each word is a coin with two sides."),
            ),
            ((having + alpha) / n, _unsmoothed_below()),
        ],
        _(
            "Only presence counts: {having} of {n} messages.\n"
            "Add α to present and α to absent: ({having} + {alpha}) / ({n} + 2 × {alpha}) "
            "= {answer}."
        ),
        n=n,
        word=dice.choice(_words()),
        having=having,
        uses=uses,
        vocabulary=vocabulary,
        alpha=alpha,
    )


def absence(dice: Random) -> Problem | None:
    words, thetas = _words()[:3], [tenths(dice) for _word in range(3)]
    present = mixed_labels(dice, 3)
    model = BernoulliNB()
    model.theta_ = np.array([thetas])
    found, opposite = np.exp(model.log_likelihood(np.array([present, [1 - x for x in present]])))
    factors = [theta if x else 1 - theta for theta, x in zip(thetas, present, strict=True)]
    return number(
        _("A Bernoulli model knows three words. Each θ is the chance that spam has the word.")
        + table(["", *words], ["θ", *thetas]),
        _('What is the likelihood in spam of the message "{message}"?'),
        found.item(),
        [
            (
                math.prod(theta**x for theta, x in zip(thetas, present, strict=True)),
                _("That skips what is absent. Each absent word gives a factor of 1 − θ."),
            ),
            (math.prod(thetas), _("That has all three words present. An absent word gives 1 − θ.")),
            (opposite.item(), _("Present and absent are swapped: θ is for a word that is there.")),
            (sum(factors), _("That adds the factors. Independent words multiply.")),
        ],
        _(
            "A word that is present gives θ, and one that is absent gives 1 − θ.\n"
            "Multiply all three: {factors} = {answer}."
        ),
        message=" ".join(word for word, x in zip(words, present, strict=True) if x),
        factors=listed(factors, " × "),
    )


DRILLS = {"smoothing": smoothing, "multinomial": message, "bernoulli": coin, "absence": absence}
