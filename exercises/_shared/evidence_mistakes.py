"""Mistakes in dividing each row of scores by its sum, the evidence."""

from collections.abc import Callable

from coursekit.authoring.cases import Mistakes
from engine.arrays import Floats
from exercises._shared.errors import MISALIGNED

EVIDENCE = Mistakes()
Step = Callable[[Floats], Floats]


@EVIDENCE.swap("normalise", see="bayes/evidence")
def not_normalised(right: Step, scores: Floats) -> Floats:
    return scores


@EVIDENCE.swap("normalise", see="bayes/rule")
def evidence_multiplied(right: Step, scores: Floats) -> Floats:
    evidence: Floats = scores.prod(axis=1, keepdims=True)
    return scores / evidence


@EVIDENCE.swap("normalise", see="bayes/recipe")
def columns_normalised(right: Step, scores: Floats) -> Floats:
    return right(scores.T).T


@EVIDENCE.swap("normalise", see="bayes/recipe")
def one_evidence_for_all(right: Step, scores: Floats) -> Floats:
    return scores / float(scores.sum())


@EVIDENCE.swap("normalise", see="bayes/recipe", raises=MISALIGNED)
def evidence_lies_flat(right: Step, scores: Floats) -> Floats:
    evidence: Floats = scores.sum(axis=1)
    return scores / evidence
