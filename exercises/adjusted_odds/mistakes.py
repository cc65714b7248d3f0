from coursekit.authoring.cases import Measure, Mistakes

from .cases import NARROWEST, WIDEST

MISTAKES = Mistakes()

COLUMNS = [r"\[ *[\"'](tutored|mark|school)[\"'] *(,|\]\])|\.drop\(", r"\bfit\("]
ENDS = [r"\b1\.96\b|percentile\(", r"sqrt\(", r"^ *return\b"]


@MISTAKES.sign("estimate", see="confounding/adjusted", at=COLUMNS)
def crude(measure: Measure) -> bool:
    return bool(measure["like"] == "crude")


@MISTAKES.sign("estimate", see="confounding/confounder", at=COLUMNS)
def mark_left_out(measure: Measure) -> bool:
    return bool(measure["like"] == "no-mark")


@MISTAKES.sign("estimate", see="confounding/one-hot", at=COLUMNS)
def school_left_out(measure: Measure) -> bool:
    return bool(measure["like"] == "no-school")


@MISTAKES.sign(
    "estimate",
    see="confounding/one-hot",
    at=r"\.map\(|\.replace\(|\.codes|factorize\(|Encoder\(|\.index\(|return_inverse",
)
def school_as_number(measure: Measure) -> bool:
    return bool(measure["like"] == "numbered")


@MISTAKES.sign("estimate", see="confounding/mediator", at=[r"[\"']homework|\.drop\(", r"\bfit\("])
def mediator(measure: Measure) -> bool:
    return bool(measure["like"] == "homework")


@MISTAKES.sign("estimate", see="coefficients/odds-ratio", at=r"^ *return\b")
def coefficient(measure: Measure) -> bool:
    return bool(measure["like"] == "coefficient")


@MISTAKES.sign("estimate", see="confounding/reference")
def upside_down(measure: Measure) -> bool:
    return bool(measure["like"] == "inverse")


@MISTAKES.sign("estimate", see="coefficients/sizes", at=r"Scaler\(|\.std\(")
def standardised(measure: Measure) -> bool:
    return bool(measure["like"] == "scaled")


@MISTAKES.sign("interval", see="confounding/wald", at=ENDS)
def interval_of_coefficient(measure: Measure) -> bool:
    return bool(measure["is_of_coefficient"])


@MISTAKES.sign("interval", see="confounding/wald", at=ENDS)
def margin_on_ratio(measure: Measure) -> bool:
    return bool(measure["has_margin_on_ratio"])


@MISTAKES.sign("interval", see="confounding/wald", at=r"^ *return\b")
def ends_swapped(measure: Measure) -> bool:
    return bool(measure["low"] > measure["high"])


@MISTAKES.sign("interval", see="confounding/wald", at=ENDS)
def too_narrow(measure: Measure) -> bool:
    return bool(measure["width"] < NARROWEST)


@MISTAKES.sign("interval", see="confounding/wald", at=ENDS)
def too_wide(measure: Measure) -> bool:
    return bool(measure["width"] > WIDEST)
