from coursekit.authoring.cases import Measure, Mistakes

MISTAKES = Mistakes()


@MISTAKES.sign("ranking", see="imbalance/library")
def labels_for_probabilities(measure: Measure) -> bool:
    return bool(measure["are_labels"])


@MISTAKES.sign("ranking", see="imbalance/library")
def wrong_class(measure: Measure) -> bool:
    return bool(measure["reversed_ap"] >= measure["least"])


@MISTAKES.sign("probabilities", see="imbalance/platt")
def not_probabilities(measure: Measure) -> bool:
    return not measure["in_range"]


@MISTAKES.sign("probabilities", see="imbalance/undo")
def still_balanced(measure: Measure) -> bool:
    return bool(measure["total"] > measure["high"])


@MISTAKES.sign("probabilities", see="imbalance/undo")
def overcorrected(measure: Measure) -> bool:
    return bool(measure["total"] < measure["low"])


@MISTAKES.sign("cost", see="thresholds/decision")
def not_decisions(measure: Measure) -> bool:
    return not measure["are_decisions"]


@MISTAKES.sign("cost", see="imbalance/threshold")
def threshold_half(measure: Measure) -> bool:
    return bool(measure["cuts_at_half"])


@MISTAKES.sign("cost", see="thresholds/break-even")
def costs_swapped(measure: Measure) -> bool:
    return bool(measure["cuts_at_mirror"] and measure["flagged"])


@MISTAKES.sign("cost", see="thresholds/validation")
def too_few_flagged(measure: Measure) -> bool:
    return bool(measure["flagged"] < measure["ideal"] / 2)


@MISTAKES.sign("cost", see="imbalance/threshold")
def too_many_flagged(measure: Measure) -> bool:
    return bool(measure["flagged"] > 2 * measure["ideal"])


@MISTAKES.sign("other-costs", see="imbalance/same-ranking")
def costs_ignored(measure: Measure) -> bool:
    return bool(measure["after"] > 0.9 * measure["before"])


@MISTAKES.sign("other-costs", see="thresholds/break-even")
def too_few_at_equal_costs(measure: Measure) -> bool:
    return bool(measure["after"] < measure["least"])
