from coursekit.authoring.cases import Measure, Mistakes

MISTAKES = Mistakes()


@MISTAKES.sign("gap", see="uncertainty/paired")
def subtracted_backwards(measure: Measure) -> bool:
    return bool(abs(measure["gap"] + measure["wanted"]) <= measure["slack"])


@MISTAKES.sign("gap", see="intro/test-set")
def measured_on_training(measure: Measure) -> bool:
    return bool(abs(measure["gap"] - measure["on_training"]) < 1e-6)


@MISTAKES.sign("gap", see="intro/test-set")
def fitted_on_test(measure: Measure) -> bool:
    return bool(abs(measure["gap"] - measure["fitted_on_test"]) < 0.0015)


@MISTAKES.sign("gap", see="uncertainty/paired")
def disagreements_counted(measure: Measure) -> bool:
    return bool(abs(measure["gap"] - measure["disagreement"]) < 1e-6)


@MISTAKES.sign("width", see="uncertainty/resample")
def no_spread(measure: Measure) -> bool:
    return bool(abs(measure["ratio"]) < 0.1)


@MISTAKES.sign("width", see="uncertainty/interval")
def not_95(measure: Measure) -> bool:
    return bool(0.4 < measure["ratio"] < 1)


@MISTAKES.sign("width", see="uncertainty/standard-error")
def spread_of_cases(measure: Measure) -> bool:
    return bool(measure["ratio"] > 10)


@MISTAKES.sign("width", see="uncertainty/gap")
def unpaired(measure: Measure) -> bool:
    return bool(1.55 < measure["ratio"] < 3)
