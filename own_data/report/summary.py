"""A study as plain data, for JSON. docs/own-data.md lists the keys."""

import math
from typing import Any

from engine.metrics import majority_baseline
from own_data.analysis.effects import Effect, ratio_of
from own_data.analysis.request import Costs
from own_data.analysis.results import USUAL_THRESHOLD, Fit, ManyClasses, Outcome, Source, Study
from own_data.report.notes import effect_notes, result_notes, row_notes

_MOST_LINES = 100


def summary(study: Study, costs: Costs) -> dict[str, Any]:
    names, fit = study.target.names, study.fit
    data: dict[str, Any] = {"rows": len(study.target.y)}
    outcomes = {s.value: _outcome(o, s, names, costs) for s, o in study.outcomes.items()}
    if fit is None:
        data |= outcomes[Source.SCORE]
        data |= {"baseline_accuracy": majority_baseline(study.target.y), "score": study.score}
    data |= {
        "label": study.label,
        "positive": names[1] if study.target.has_positive else None,
        "classes": dict(zip(names, study.sizes, strict=True)),
        "rows_read": len(study.table.lines),
        "rows_with_gaps": len(study.gaps.lines),
        "gaps": study.gaps.causes,
        "gap_lines": study.gaps.lines[:_MOST_LINES].tolist(),
    }
    notes = [*row_notes(study), *result_notes(study)]
    if fit:
        data |= {"models": outcomes} | _fit(fit, names)
        notes += effect_notes(fit.effects)
    return data | {"notes": notes}


def _outcome(outcome: Outcome, source: Source, names: list[str], costs: Costs) -> dict[str, Any]:
    data: dict[str, Any] = {**outcome.metrics, "confusion": outcome.matrix.tolist()}
    if isinstance(outcome, ManyClasses):
        rows = (row._asdict() for row in outcome.report.classes)
        return data | {"per_class": dict(zip(names, rows, strict=True))}
    data["threshold"] = USUAL_THRESHOLD
    if source is not Source.BASELINE:
        advice = outcome.advice(costs)
        data["recommended"] = {
            "threshold": advice.threshold if math.isfinite(advice.threshold) else None,
            "chosen_on": "training_rows" if outcome.validation else "same_rows",
            "cost_fp": costs.fp,
            "cost_fn": costs.fn,
            "cost": advice.cost,
            **advice.counts._asdict(),
        }
    return data


def _fit(fit: Fit, names: list[str]) -> dict[str, Any]:
    effects = fit.effects
    return {
        "train_rows": len(fit.train_lines),
        "test_rows": len(fit.test_lines),
        "numeric": [feature.name for feature in fit.design.numbers],
        "categorical": {feature.name: feature.categories for feature in fit.design.categorical},
        "left_out": fit.left_out,
        "rare_classes": fit.rare.causes,
        "unseen_categories": fit.unseen,
        "separation": effects.separation,
        "collinear": effects.collinear,
        "penalised": effects.are_penalised,
        "reference_class": names[effects.reference_class],
        "odds_ratios": [_effect(effect, names) for effect in effects.each],
    }


def _effect(effect: Effect, names: list[str]) -> dict[str, Any]:
    return {
        "class": names[effect.outcome],
        **effect.term._asdict(),
        "odds_ratio": ratio_of(effect.coefficient),
        "coefficient": effect.coefficient if math.isfinite(effect.coefficient) else None,
        "interval": effect.interval and [ratio_of(end) for end in effect.interval],
        "per_sd": None if effect.term.category else ratio_of(effect.standardised),
    }
