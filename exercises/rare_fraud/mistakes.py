from coursekit.authoring.cases import Measure, Mistakes

MISTAKES = Mistakes()

BALANCING = r"class_weight|sample_weight|\.sample\(|resample\(|\.choice\(|\.repeat\("
DECISION = r"[\w)\]] *[<>]=? *[\w(]|\.predict\("
THRESHOLD = [r"cost_f[pn] *[/*]|[/*] *\(?cost_f[pn]", DECISION]


@MISTAKES.sign("ranking", see="imbalance/library", at=[r"\.predict\(|TreeClassifier\(\)"])
def labels_for_probabilities(measure: Measure) -> bool:
    return bool(measure["are_labels"])


@MISTAKES.sign("ranking", see="imbalance/library", at=r"\[:, *0\]")
def wrong_class(measure: Measure) -> bool:
    return bool(measure["reversed_ap"] >= measure["least"])


@MISTAKES.sign("probabilities", see="imbalance/platt", at=r"decision_function\(|log_proba\(|100\b")
def not_probabilities(measure: Measure) -> bool:
    return not measure["in_range"]


@MISTAKES.sign("probabilities", see="imbalance/undo", at=BALANCING)
def still_balanced(measure: Measure) -> bool:
    return bool(measure["total"] > measure["high"])


@MISTAKES.sign("probabilities", see="imbalance/undo")
def overcorrected(measure: Measure) -> bool:
    return bool(measure["total"] < measure["low"])


@MISTAKES.sign("cost", see="thresholds/decision", at=r"^ *return\b")
def not_decisions(measure: Measure) -> bool:
    return not measure["are_decisions"]


@MISTAKES.sign("cost", see="imbalance/threshold", at=[DECISION, r"= *0?\.5\b"])
def threshold_half(measure: Measure) -> bool:
    return bool(measure["cuts_at_half"])


@MISTAKES.sign("cost", see="thresholds/break-even", at=THRESHOLD)
def costs_swapped(measure: Measure) -> bool:
    return bool(measure["cuts_at_mirror"] and measure["flagged"])


@MISTAKES.sign("cost", see="thresholds/validation", at=THRESHOLD)
def too_few_flagged(measure: Measure) -> bool:
    return bool(measure["flagged"] < measure["ideal"] / 2)


@MISTAKES.sign("cost", see="imbalance/threshold", at=THRESHOLD)
def too_many_flagged(measure: Measure) -> bool:
    return bool(measure["flagged"] > 2 * measure["ideal"])


@MISTAKES.sign("other-costs", see="imbalance/same-ranking", at=[DECISION, r"= *0?\.\d+ *$"])
def costs_ignored(measure: Measure) -> bool:
    return bool(measure["after"] > 0.9 * measure["before"])


@MISTAKES.sign("other-costs", see="thresholds/break-even", at=THRESHOLD)
def too_few_at_equal_costs(measure: Measure) -> bool:
    return bool(measure["after"] < measure["least"])
