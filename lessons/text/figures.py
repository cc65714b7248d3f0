import math

import numpy as np

from coursekit.authoring.charts import (
    Axis,
    Bar,
    BarList,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
)
from coursekit.authoring.ink import CLASS_INKS, Ink, Inked, class_keys
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Floats
from engine.discrete_bayes import (
    BernoulliNB,
    MultinomialNB,
    weight_of_evidence,
    word_shares,
    word_weights,
)
from engine.metrics import accuracy, baseline_accuracy, confusion_counts
from engine.naive_bayes import GaussianNB
from lessons._shared.figures import Figures, numbered
from lessons.text.corpus import HAM, SPAM
from lessons.text.weights import (
    ALPHAS,
    alpha_choice,
    mail_keys,
    prior_bar,
    signed,
    weight_bar,
    word_bar,
)

_ = translator(__file__)


# The five messages, over the words win, money, meeting and today.
X = np.array([[1, 2, 0, 0], [1, 1, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1], [0, 0, 1, 2]], dtype=float)
Y = np.array([SPAM, SPAM, HAM, HAM, HAM])
MONEY_TODAY = np.array([0.0, 2, 0, 1])
MONEY_MEETING = np.array([0.0, 5, 1, 0])
MOST_REPEATS = 8
WIN_MONEY = np.array([1.0, 1, 0, 0])


def mail_words() -> list[str]:
    return _("win money meeting today").split()


def topic_words() -> list[str]:
    return _(
        "technology computer software data algorithm sport team game championship player"
    ).split()


def p_spam(message: Floats, alpha: float) -> float:
    return float(MultinomialNB(alpha).fit(X, Y).predict_proba([message])[0, SPAM])


def topic_model() -> MultinomialNB:
    data = datasets.load("word-counts")
    return MultinomialNB().fit(data.X_train, data.y_train)


def multinomial() -> Figures:
    model = MultinomialNB().fit(X, Y)
    yield from numbered("prior", model.priors_)
    yield from numbered("count", model.counts_)
    yield from numbered("total", model.counts_.sum(axis=1))
    yield from numbered("theta", model.theta_)
    yield from numbered("weight", weight_of_evidence(model.theta_))
    yield "smoothed", p_spam(MONEY_MEETING, 1)
    lead = word_weights(model, MONEY_MEETING).sum() + weight_of_evidence(model.priors_)
    yield "lead", lead
    yield "lead_ratio", math.exp(lead)
    yield "empty_multinomial", p_spam(np.zeros(4), 1)

    raw = word_shares(model.counts_)
    yield from numbered("share", raw)
    # In logs, a share of 0 would spoil even a message that does not use its word.
    scores = model.priors_ * np.prod(raw**MONEY_TODAY, axis=1)
    yield from numbered("score", scores)
    yield "log_score", math.log(scores[SPAM])
    yield "raw_posterior", scores[SPAM] / scores.sum()


def bernoulli() -> Figures:
    model = BernoulliNB().fit(X, Y)
    yield from numbered("coin", model.theta_)
    likelihood = math.exp(model.log_likelihood(WIN_MONEY[None])[0, SPAM])
    yield "likelihood", likelihood
    yield "with_prior", likelihood * model.priors_[SPAM]
    yield "present_only", model.theta_[SPAM, WIN_MONEY > 0].prod()
    yield "all_present", model.theta_[SPAM].prod()
    yield "empty_bernoulli", model.predict_proba(np.zeros((1, 4)))[0, SPAM]
    yield "heard_once", model.predict_proba([MONEY_MEETING])[0, SPAM]


def topics() -> Figures:
    data, model = datasets.load("word-counts"), topic_model()
    predicted = model.predict(data.X_test)
    yield "train_rows", len(data.y_train)
    yield "test_rows", len(data.y_test)
    yield "topic_accuracy", accuracy(data.y_test, predicted)
    yield "topic_baseline", baseline_accuracy(data.y_train, data.y_test)
    yield from confusion_counts(data.y_test, predicted)._asdict().items()
    yield from numbered("log", np.log(model.theta_))
    yield "true_weight", math.log(3)
    yield from numbered("telling", weight_of_evidence(model.theta_))


def three_variants() -> Figures:
    X_train, X_test, y_train, y_test = datasets.load("two-features")
    low, span, median = X_train.min(axis=0), np.ptp(X_train, axis=0), np.median(X_train, axis=0)
    both = X_train, X_test
    for name, model, (train, test) in (
        ("gaussian", GaussianNB(), both),
        ("multinomial", MultinomialNB(), [(points - low) / span + 0.1 for points in both]),
        ("bernoulli", BernoulliNB(), [points > median for points in both]),
    ):
        yield name, accuracy(y_test, model.fit(train, y_train).predict(test))
    yield "baseline", baseline_accuracy(y_train, y_test)


def values() -> Figures:
    for part in (multinomial, bernoulli, topics, three_variants):
        yield from part()


def shares() -> Panel:
    table = word_shares(MultinomialNB().fit(X, Y).counts_)
    return [
        [
            BarList(
                _("θ in {name}").format(name=mail_keys()[k].text),
                [
                    Bar(word, share, CLASS_INKS[k], f"{share:.3f}")
                    for word, share in zip(mail_words(), table[k], strict=True)
                ],
            )
        ]
        for k in (SPAM, HAM)
    ]


def growing_alpha() -> Interactive:
    powers = np.linspace(-3, 3, 121)
    prior = MultinomialNB().fit(X, Y).priors_[SPAM]
    layers = [
        Line([-3, 3], [prior, prior], Ink.MUTED),
        Line(powers, [p_spam(MONEY_MEETING, 10**power) for power in powers], CLASS_INKS[SPAM]),
    ]
    axis = Axis(-3, 3, tuple(range(-3, 4)), "log₁₀ α")
    legend = [Inked(_("─ prior"), Ink.MUTED)]
    title = _("P(spam), as α goes from 0.001 to 1000")
    chart = Chart(title, axis, Axis.unit(), layers, legend)

    def view(position: float) -> tuple[Panel, str]:
        alpha = ALPHAS[int(position)]
        p, theta = p_spam(MONEY_MEETING, alpha), MultinomialNB(alpha).fit(X, Y).theta_[SPAM]
        sentence = _("P(spam) = {p:.2f}. Spam's four θ are {thetas}.")
        thetas = ", ".join(f"{share:.3f}" for share in theta)
        plot = Plot(chart, (Marker(math.log10(alpha), p),))
        return [[plot]], sentence.format(p=p, thetas=thetas)

    return Interactive(alpha_choice(), view)


def message_weights() -> Interactive:
    model = MultinomialNB().fit(X, Y)

    def bars_for(message: Floats) -> list[Bar]:
        words = zip(mail_words(), message, word_weights(model, message), strict=True)
        return [prior_bar(model), *(word_bar(word, n, weight) for word, n, weight in words if n)]

    def with_money(count: float) -> Floats:
        return np.array([0, count, 1, 0], np.float64)

    reach = max(bar.value for bar in bars_for(with_money(MOST_REPEATS)))

    def view(count: float) -> tuple[Panel, str]:
        bars = bars_for(with_money(count))
        sentence = _("The bars add up to {lead}, so P(spam) = {p:.2f}.").format(
            lead=signed(sum(bar.value for bar in bars)), p=p_spam(with_money(count), 1)
        )
        return [[BarList(_("Weight of evidence"), bars, reach, mail_keys())]], sentence

    label = _('"{word}"').format(word=mail_words()[1])
    return Interactive(
        Slider("count", label, 1, MOST_REPEATS, 1, MONEY_MEETING[1], "×{:.0f}"), view
    )


def telling_words() -> Panel:
    weights = weight_of_evidence(topic_model().theta_)
    bars = sorted(map(weight_bar, topic_words(), weights), key=lambda bar: bar.value)
    legend = class_keys(_("technology"), _("sports"))
    return [[BarList(_("Weight of evidence"), bars, legend=legend)]]


PICTURES = {
    "shares": shares,
    "alpha": growing_alpha,
    "weights": message_weights,
    "telling": telling_words,
}
