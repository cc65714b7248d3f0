"""Jobs that each call for one metric, for the drill on choosing it."""

from typing import NamedTuple

from coursekit.i18n import translator

_ = translator(__file__)


class Metric(NamedTuple):
    name: str
    nature: str
    """What it measures, and what it is blind to."""
    need: str
    """What the jobs that call for it have in common."""
    rivals: tuple[str, ...]
    """Tempting for those jobs, and plainly worse."""
    jobs: tuple[str, ...]


def metrics() -> dict[str, Metric]:
    return {
        "recall": Metric(
            _("Recall"),
            _(
                "Recall is the share of the positives that are caught. It does not see false "
                "alarms."
            ),
            _("Here a miss costs far more than a false alarm."),
            ("precision", "accuracy", "log-loss"),
            (
                _(
                    "A test flags a cancer that {few} in 1000 people have. A flag leads to a "
                    "harmless scan, and a missed cancer can kill."
                ),
                _(
                    "A camera flags cracks in aircraft parts, and {few} in 1000 have one. A "
                    "second look takes a minute. A crack that gets through can bring a plane "
                    "down."
                ),
            ),
        ),
        "precision": Metric(
            _("Precision"),
            _("Precision is the share of the alarms that are real. It does not see misses."),
            _("Here a false alarm costs far more than a miss."),
            ("recall", "accuracy", "auc"),
            (
                _(
                    "A filter deletes for good what it flags as spam, some {many} messages a day. "
                    "Spam that gets through costs a second."
                ),
                _(
                    "A game bans, with no appeal, whoever is flagged as a cheat. {few} players in "
                    "1000 cheat, and one who is missed does little harm."
                ),
            ),
        ),
        "accuracy": Metric(
            _("Accuracy"),
            _("Accuracy counts every case and every error alike, so a large class dominates it."),
            _(
                "Here all errors cost the same, so accuracy orders models exactly by cost. If a "
                "class is rare, read it beside the baseline."
            ),
            ("recall", "precision", "log-loss"),
            (
                _(
                    "An app labels each photo as a cat or a dog. There are {many} of each, only "
                    "the label is shown, and neither error is worse."
                ),
                _(
                    "A machine sorts left gloves from right ones, {many} of each an hour. Every "
                    "glove in the wrong box costs the same."
                ),
                _(
                    "A bank blocks the payments that it flags, and {few} in 1000 are frauds. "
                    "Blocking an honest one costs just as much as missing a fraud."
                ),
            ),
        ),
        "f1": Metric(
            "F1",
            _(
                "F1 is high only if precision and recall both are, and true negatives cannot "
                "inflate it."
            ),
            _("Here both errors matter, and the true negatives cannot be counted."),
            ("accuracy", "recall", "precision"),
            (
                _(
                    "A program marks the names in {many} books. Nobody can count all the phrases "
                    "that it rightly leaves alone. You want it to find most names, and to be "
                    "right about most that it marks."
                ),
                _(
                    "A search combs the web for the {many} or so pages that bear on a lawsuit. "
                    "The pages that it rightly ignores are countless. It must find most that "
                    "matter, and return few that do not."
                ),
            ),
        ),
        "auc": Metric(
            _("AUC"),
            _(
                "AUC judges the ranking over all thresholds. It ignores calibration, and any "
                "one decision."
            ),
            _("Here only the order matters, and there is no threshold yet."),
            ("accuracy", "f1", "log-loss"),
            (
                _(
                    "You compare {few} models whose scores are on different scales. Each clinic "
                    "will pick its own threshold later."
                ),
                _(
                    "A model puts {many} customers in order, likeliest buyer first. Nobody reads "
                    "the scores, or knows yet how far down the calls will go."
                ),
            ),
        ),
        "log-loss": Metric(
            _("Log loss"),
            _("Log loss judges the probabilities themselves, and not a decision or an order."),
            _("Here the probabilities get used, so they must be right."),
            ("auc", "accuracy", "f1"),
            (
                _(
                    "An insurer prices {many} policies a day, each by multiplying the predicted "
                    "probability of a claim by its cost."
                ),
                _(
                    "A doctor tells {many} patients a year the risk that a model gives their "
                    "operation, and they decide on that figure."
                ),
            ),
        ),
        "macro-f1": Metric(
            _("Macro F1"),
            _("Macro F1 gives each class one vote, however small it is."),
            _("Here the small classes matter as much as the large ones."),
            ("accuracy", "weighted-f1"),
            (
                _(
                    "A model names {many} species of bird. Most photos are of pigeons, but each "
                    "species matters as much as any other."
                ),
                _(
                    "A help desk sorts messages into {few} languages. Nearly all are in one, and "
                    "it has promised to serve each language equally well."
                ),
            ),
        ),
        "weighted-f1": Metric(
            _("Weighted F1"),
            _(
                "Weighted F1 gives each case one vote, so the large classes have nearly all "
                "the say."
            ),
            _("Here a class matters in proportion to its size."),
            ("macro-f1", "log-loss"),
            (
                _(
                    "A shop files its products under {many} headings, and keeps only the label. A "
                    "heading matters in proportion to the products in it."
                ),
            ),
        ),
    }
