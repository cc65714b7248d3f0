"""What `from engine import ...` gives. docs/engine.md describes it."""

from engine.bayes import bayes_classify, bayes_error, normalise_logs, posterior
from engine.calibration import brier_decomposition, reliability_curve
from engine.curves import precision_recall_curve, roc_auc, roc_curve
from engine.discrete_bayes import BernoulliNB, MultinomialNB
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.recalibration import isotonic_regression, platt_scaling
from engine.fitting.softmax import SoftmaxRegression
from engine.fitting.weighted import weighted_fit
from engine.imbalance import average_precision, balanced_weights, shift_prior, smote
from engine.intervals import bootstrap_interval, wald_interval, wald_p_value, wilson_interval
from engine.logistic import (
    linear_score,
    logistic_fit,
    logistic_gradient,
    logistic_predict,
    logistic_proba,
    sigmoid,
)
from engine.losses import brier_score, log_loss, zero_one_loss
from engine.metrics import (
    Confusion,
    accuracy,
    apply_threshold,
    baseline_accuracy,
    confusion_counts,
    f_beta,
    majority_baseline,
    precision_recall,
)
from engine.multiclass import average_f1, classification_report, confusion_matrix
from engine.naive_bayes import GaussianNB, gaussian_density, gaussian_fit
from engine.odds_ratios import (
    log_odds,
    odds,
    odds_ratio,
    odds_ratio_interval,
    probability_after,
    probability_from_odds,
    table_interval,
    table_odds_ratio,
    table_risk_ratio,
    table_standard_error,
)
from engine.scoring_rules import entropy, expected_brier, expected_log_loss, kl_divergence
from engine.thresholds import (
    best_threshold,
    break_even_threshold,
    cost_of_errors,
    threshold_for_capacity,
    threshold_for_recall,
    total_costs,
)
from engine.validation import k_fold

__all__ = [
    "BernoulliNB",
    "Confusion",
    "GaussianNB",
    "LogisticRegression",
    "MultinomialNB",
    "SoftmaxRegression",
    "accuracy",
    "apply_threshold",
    "average_f1",
    "average_precision",
    "balanced_weights",
    "baseline_accuracy",
    "bayes_classify",
    "bayes_error",
    "best_threshold",
    "bootstrap_interval",
    "break_even_threshold",
    "brier_decomposition",
    "brier_score",
    "classification_report",
    "confusion_counts",
    "confusion_matrix",
    "cost_of_errors",
    "entropy",
    "expected_brier",
    "expected_log_loss",
    "f_beta",
    "gaussian_density",
    "gaussian_fit",
    "isotonic_regression",
    "k_fold",
    "kl_divergence",
    "linear_score",
    "log_loss",
    "log_odds",
    "logistic_fit",
    "logistic_gradient",
    "logistic_predict",
    "logistic_proba",
    "majority_baseline",
    "normalise_logs",
    "odds",
    "odds_ratio",
    "odds_ratio_interval",
    "platt_scaling",
    "posterior",
    "precision_recall",
    "precision_recall_curve",
    "probability_after",
    "probability_from_odds",
    "reliability_curve",
    "roc_auc",
    "roc_curve",
    "shift_prior",
    "sigmoid",
    "smote",
    "table_interval",
    "table_odds_ratio",
    "table_risk_ratio",
    "table_standard_error",
    "threshold_for_capacity",
    "threshold_for_recall",
    "total_costs",
    "wald_interval",
    "wald_p_value",
    "weighted_fit",
    "wilson_interval",
    "zero_one_loss",
]
