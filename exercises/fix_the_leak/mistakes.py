from coursekit.authoring.cases import Measure, Mistakes

MISTAKES = Mistakes()

COLUMNS = [r"\.drop\(|\.columns\b.*\bif\b|\.iloc\[:,|[\"']prescriptions"]
FOLDS = [r"(?<!Group)KFold\(|ShuffleSplit\(|train_test_split\(|permutation\(", r"\bcv *=|\.split\("]
PROBABILITIES = [r"\.predict\(|cross_val_predict\((?!.*proba).*\)"]


@MISTAKES.sign("known-in-time", see="validation/future", at=COLUMNS)
def future_column(measure: Measure) -> bool:
    return True


@MISTAKES.sign("labels-unseen", see="validation/future", at=COLUMNS)
def future_column_in_check(measure: Measure) -> bool:
    return bool(measure["link_to_prescriptions"] > 0.3)


@MISTAKES.sign(
    "labels-unseen",
    see="validation/preprocessing",
    at=[
        r"SelectKBest\(.*\)\.fit|fit_transform\(|f_classif\(|corr",
        r"\.fit\((?!.*\[t)",
        r"predict_proba\(visits",
    ],
)
def labels_seen(measure: Measure) -> bool:
    return True


@MISTAKES.sign("patients-apart", see="validation/groups", at=FOLDS)
def patient_on_both_sides(measure: Measure) -> bool:
    return True


@MISTAKES.sign("useful", see="intro/baseline")
def constant(measure: Measure) -> bool:
    return bool(measure["values"] == 1)


@MISTAKES.sign("useful", see="roc/landmarks", at=PROBABILITIES)
def decisions(measure: Measure) -> bool:
    return bool(measure["values"] == 2)


@MISTAKES.sign("useful", see="roc/landmarks", at=r"\[:, *0\]")
def wrong_class(measure: Measure) -> bool:
    return bool(min(measure["auc"], measure["claimed"]) < 0.3)


@MISTAKES.sign("useful", see="validation/folds", at=r"\.extend\(|\.append\(|concatenate\(|\+=")
def rows_out_of_order(measure: Measure) -> bool:
    return bool(measure["claimed"] < measure["least"] and measure["auc"] > 0.75)
