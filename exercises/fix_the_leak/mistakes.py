from coursekit.authoring.cases import Measure, Mistakes

MISTAKES = Mistakes()


@MISTAKES.sign("known-in-time", see="validation/future")
def future_column(measure: Measure) -> bool:
    return True


@MISTAKES.sign("labels-unseen", see="validation/future")
def future_column_in_check(measure: Measure) -> bool:
    return bool(measure["link_to_prescriptions"] > 0.3)


@MISTAKES.sign("labels-unseen", see="validation/preprocessing")
def labels_seen(measure: Measure) -> bool:
    return True


@MISTAKES.sign("patients-apart", see="validation/groups")
def patient_on_both_sides(measure: Measure) -> bool:
    return True


@MISTAKES.sign("useful", see="intro/baseline")
def constant(measure: Measure) -> bool:
    return bool(measure["values"] == 1)


@MISTAKES.sign("useful", see="roc/landmarks")
def decisions(measure: Measure) -> bool:
    return bool(measure["values"] == 2)


@MISTAKES.sign("useful", see="roc/landmarks")
def wrong_class(measure: Measure) -> bool:
    return bool(min(measure["auc"], measure["claimed"]) < 0.3)


@MISTAKES.sign("useful", see="validation/folds")
def rows_out_of_order(measure: Measure) -> bool:
    return bool(measure["claimed"] < measure["least"] and measure["auc"] > 0.75)
