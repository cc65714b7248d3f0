"""Drills on Bayes' rule: from a table, from a test, and from log scores."""

import math
from random import Random

import numpy as np

from coursekit.authoring.drills import Problem, number, table, tenths
from coursekit.i18n import translator
from engine.bayes import joint_scores, normalise_logs, posterior

_ = translator(__file__)


def from_a_table(dice: Random) -> Problem | None:
    prior = tenths(dice)
    priors = [prior, 1 - prior]
    likelihoods = [dice.randint(6, 19) / 20, dice.randint(1, 5) / 20]  # "Offer" points to spam.
    spam, wanted = joint_scores(priors, [likelihoods])[0]
    return number(
        _('A message contains the word "offer". This is what you know of your mail.')
        + table(
            ["", "spam", _("wanted")],
            [_("share of all mail"), *priors],
            [_('share of it with "offer"'), *likelihoods],
        ),
        _("What is the probability that the message is spam?"),
        posterior(priors, [likelihoods])[0, 0],
        [
            (
                spam,
                _(
                    "That is prior × likelihood. Divide it by the evidence: the sum for both "
                    "classes."
                ),
            ),
            (
                likelihoods[0],
                _("That is the likelihood, P(word | spam). The question runs the other way."),
            ),
            (
                posterior([0.5, 0.5], [likelihoods])[0, 0],
                _("That leaves out the priors, as if spam were half of all mail."),
            ),
            (
                spam / wanted,
                _("Those are the odds. Divide by the sum of both scores, not by the other one."),
            ),
        ],
        _(
            "Prior × likelihood. Spam: {p} × {a} = {spam}. Wanted: {not_p} × {b} = "
            "{wanted}.\n"
            "The evidence is their sum, {evidence}.\n"
            "The posterior is {spam} / {evidence} = {answer}."
        ),
        p=prior,
        not_p=1 - prior,
        a=likelihoods[0],
        b=likelihoods[1],
        spam=spam,
        wanted=wanted,
        evidence=spam + wanted,
    )


def positive_test(dice: Random) -> Problem | None:
    ill, caught = dice.choice([1, 2, 3, 4, 5, 10, 20]), dice.choice([60, 70, 75, 80, 90, 95])
    cleared = dice.choice([70, 80, 85, 90, 95, 98])
    priors, flags = [ill / 100, 1 - ill / 100], [caught / 100, 1 - cleared / 100]
    true, false = 10_000 * joint_scores(priors, [flags])[0]
    return number(
        _(
            "An illness affects {ill}% of people. A test flags {caught}% of the ill, and "
            "clears {cleared}% of the healthy. You are picked at random, and it flags "
            "you."
        ),
        _("What is the probability that you are ill?"),
        posterior(priors, [flags])[0, 0],
        [
            (
                flags[0],
                _("That is the chance of a flag if you are ill. The question runs the other way."),
            ),
            (
                posterior([0.5, 0.5], [flags])[0, 0],
                _("That ignores how rare the illness is. Multiply by the priors first."),
            ),
            (
                true / 10_000,
                _(
                    "That is the share of everyone who is ill and flagged. Divide by the share "
                    "that is flagged."
                ),
            ),
            (
                posterior(priors, [[flags[0], cleared / 100]])[0, 0],
                _("The test clears {cleared}% of the healthy. It flags the other {alarms}%."),
            ),
        ],
        _(
            "Picture 10000 people. {sick} are ill, and {caught}% of them are flagged: "
            "{true}.\n"
            "{well} are healthy, and {alarms}% of them are flagged: {false}.\n"
            "You are one of the flagged: {true} / ({true} + {false}) = {answer}."
        ),
        ill=ill,
        caught=caught,
        cleared=cleared,
        alarms=100 - cleared,
        sick=100 * ill,
        well=100 * (100 - ill),
        true=true,
        false=false,
    )


def from_logs(dice: Random) -> Problem | None:
    top, gap = -dice.randint(750, 990), dice.randint(3, 30) / 10
    scores = dice.sample([top, top - gap], 2)
    shifted = [score - top for score in scores]
    a, b = map(math.exp, shifted)
    p = normalise_logs(np.array([scores]))[0]
    return number(
        _(
            "Class A has the log score {first}, and class B has {second}. Both are too "
            "low for exp, which would give 0."
        ),
        _("What is the probability of class A?"),
        p[0],
        [
            (
                scores[0] / sum(scores),
                _("That normalises the logs themselves. Undo the log first."),
            ),
            (p[1], _("That is class B's. The score nearer to 0 is the higher one.")),
            (a / b, _("Those are the odds of A against B. Divide by the sum of both.")),
        ],
        _(
            "Subtract the larger score, {top}, from both. That leaves {x} and {y}.\n"
            "Now exp is safe: it gives {a} and {b}.\n"
            "Divide by their sum: {a} / {total} ≈ {answer}."
        ),
        is_rough=True,
        first=scores[0],
        second=scores[1],
        top=top,
        x=shifted[0],
        y=shifted[1],
        a=a,
        b=b,
        total=a + b,
    )


DRILLS = {"posterior": from_a_table, "positive-test": positive_test, "log-scores": from_logs}
