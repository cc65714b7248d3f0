"""A study as plain data, for JSON. docs/own-data.md lists the keys."""

import math
from statistics import fmean
from typing import Any

import numpy as np

from own_data.analysis.effects import Effect, Effects, ratio_of
from own_data.analysis.labels import Omitted
from own_data.analysis.models import Source
from own_data.analysis.outcomes import USUAL_THRESHOLD, ManyClasses, TwoClasses
from own_data.analysis.results import Fit, Study
from own_data.report.notes import effect_notes, preparation_notes, result_notes, row_notes
from own_data.report.warnings import warnings
from own_data.request import Costs

_MOST_LINES = 100


def summary(study: Study, costs: Costs) -> dict[str, Any]:
    names, fit = study.target.names, study.fit
    data: dict[str, Any] = {"rows": len(study.rows)}
    results = {source.value: _result(study, source, costs) for source in study.outcomes}
    if fit is None:
        data |= results[Source.SCORE]
        data |= {"baseline_accuracy": max(study.sizes) / len(study.rows), "score": study.score}
    filled = [fit.incomplete] if fit else []
    gap_lines = np.sort(np.concatenate([each.lines for each in (study.gaps, *filled)]))
    data |= {
        "label": study.label,
        "positive": names[1] if study.target.has_positive else None,
        "classes": dict(zip(names, study.sizes, strict=True)),
        "rows_read": len(study.table.lines),
        "rows_with_gaps": len(gap_lines),
        "gaps": study.gaps.causes | (fit.incomplete.causes if fit else {}),
        "gap_lines": gap_lines[:_MOST_LINES].tolist(),
        "class_shift": _shift(study.gaps),
    }
    notes = [*warnings(study), *row_notes(study), *result_notes(study)]
    if fit:
        data |= {"models": results} | _fit(study, fit) | _effects(fit.effects, names)
        notes += [*preparation_notes(fit), *effect_notes(fit)]
    return data | {"notes": notes}


def _shift(omitted: Omitted) -> dict[str, list[int]]:
    return {name: [size, omitted.after[name]] for name, size in omitted.before.items()}


def _result(study: Study, source: Source, costs: Costs) -> dict[str, Any]:
    outcome = study.outcomes[source]
    data: dict[str, Any] = {key: figure.value for key, figure in outcome.figures.items()}
    if "average_precision" in data:  # It comes after the keys that scripts have always had first.
        data["average_precision"] = data.pop("average_precision")
    data["intervals"] = {key: figure.interval for key, figure in outcome.figures.items()}
    data["confusion"] = outcome.matrix.tolist()
    if isinstance(outcome, ManyClasses):
        rows = (row._asdict() for row in outcome.report.classes)
        data["per_class"] = dict(zip(study.target.names, rows, strict=True))
    else:
        data["threshold"] = USUAL_THRESHOLD
    if source is not Source.BASELINE:
        data["worst_lines"] = study.table.lines[
            study.judged_rows[study.worst_mistakes[source]]
        ].tolist()
        if isinstance(outcome, TwoClasses):
            data["recommended"] = _recommended(outcome, costs)
    if study.fit:
        folds = [fold[source] for fold in study.fit.folds.values()]
        validated = (
            {"metric": study.headline, "mean": fmean(folds), "folds": folds} if folds else None
        )
        data["cross_validation"] = validated
    return data


def _recommended(outcome: TwoClasses, costs: Costs) -> dict[str, Any]:
    advice = outcome.advice(costs)
    return {
        "threshold": advice.threshold if math.isfinite(advice.threshold) else None,
        "chosen_on": "training_rows" if outcome.validation else "same_rows",
        "cost_fp": costs.fp,
        "cost_fn": costs.fn,
        "cost": advice.cost,
        **advice.counts._asdict(),
    }


def _fit(study: Study, fit: Fit) -> dict[str, Any]:
    return {
        "train_rows": len(fit.train),
        "test_rows": len(fit.test),
        "group": fit.group,
        "time": fit.time,
        "comparison": fit.comparison and {"metric": study.headline, **fit.comparison._asdict()},
        "numeric": [feature.name for feature in fit.design.numbers],
        "categorical": {feature.name: tuple(feature.levels) for feature in fit.design.categorical},
        "telling_words": {
            column: dict(zip(study.target.names, map(dict, classes), strict=True))
            for column, classes in fit.telling_words.items()
        },
        "left_out": fit.left_out,
        "rare_classes": fit.rare.causes,
        "unseen_categories": fit.unseen,
        "giveaways": fit.checks.giveaways,
        "repeated_rows": fit.checks.repeats,
        "counts_column": fit.checks.counts,
        "odds_class_shift": _shift(fit.incomplete),
    }


def _effects(effects: Effects | None, names: list[str]) -> dict[str, Any]:
    each = effects.each if effects else []
    return {
        "separation": effects and effects.separation,
        "collinear": effects.collinear if effects else [],
        "penalised": bool(effects and effects.are_penalised),
        "reference_class": effects and names[effects.reference_class],
        "odds_ratios": [_effect(effect, names) for effect in each if effect.term],
        "intercepts": [_effect(effect, names) for effect in each if not effect.term],
    }


def _effect(effect: Effect, names: list[str]) -> dict[str, Any]:
    is_number = effect.term and effect.term.category is None
    return {
        "class": names[effect.outcome],
        **(effect.term._asdict() if effect.term else {}),
        "odds_ratio": ratio_of(effect.coefficient),
        "coefficient": effect.coefficient if math.isfinite(effect.coefficient) else None,
        "interval": effect.interval and [ratio_of(end) for end in effect.interval],
        "p_value": effect.p_value,
        "penalised": effect.standard_error is None,
        "per_sd": ratio_of(effect.standardised) if is_number else None,
    }
