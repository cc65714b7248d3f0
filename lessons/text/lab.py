import unicodedata
from functools import cache
from itertools import zip_longest

import numpy as np

from coursekit.authoring.charts import (
    Bar,
    BarList,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import (
    Challenge,
    Choice,
    Control,
    Lab,
    Settings,
    TextBox,
    View,
    shows,
)
from coursekit.i18n import language, translator
from engine.discrete_bayes import (
    BernoulliNB,
    DiscreteNB,
    MultinomialNB,
    weight_of_evidence,
    word_weights,
)
from lessons.text.corpus import HAM, SPAM, Corpus
from lessons.text.weights import (
    ALPHAS,
    LAPLACE,
    alpha_choice,
    mail_keys,
    prior_bar,
    signed,
    strongest_first,
    weight_bar,
    word_bar,
)

_ = translator(__file__)

VARIANTS = (MultinomialNB, BernoulliNB)
DROWNING_ALPHA = 100
LEAST_REACH = 3
TABLE_WIDTH = 38
LABEL_WIDTH = 14


def _clipped(text: str, cells: int) -> str:
    """Typed text may have characters that are two cells wide."""
    ends = np.cumsum([2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text])
    return text if (ends <= cells).all() else text[: np.count_nonzero(ends < cells)] + "…"


def _probability(p: float) -> str:
    """Rounding must not claim a certainty that smoothing rules out."""
    return "< 0.001" if p < 0.001 else "> 0.999" if p > 0.999 else f"= {p:.3f}"


class TextLab(Lab):
    def __init__(self) -> None:
        self.corpus = corpus = Corpus.load(language())
        self._fit = cache(lambda variant, alpha: variant(alpha).fit(corpus.X, corpus.y))
        self._vocabulary = cache(self._telling_words)

    def controls(self, settings: Settings) -> list[Control]:
        return [
            TextBox("message", _("Message"), _("Hey! Claim your free prize at the meeting")),
            Choice("variant", _("Variant"), ("multinomial", "Bernoulli")),
            alpha_choice(),
        ]

    def view(self, settings: Settings) -> View:
        model, message = self._model(settings), settings["message"]
        unknown = self.corpus.unknown(message)
        bars = self._evidence(model, message)
        ignored = [Bar(_clipped(word, LABEL_WIDTH), 0, caption=_("ignored")) for word in unknown]
        evidence = BarList(_("Your message"), bars + ignored, LEAST_REACH, mail_keys())
        note = _("Ignored: {words}").format(words=", ".join(unknown)) if unknown else ""
        tables = [Table("l", [[Inked(_clipped(note, TABLE_WIDTH), Ink.MUTED)]])]
        if shows(settings, "alpha"):
            tables.insert(0, self._last_word(model, message))
        panel = [[evidence], [self._vocabulary(model)]]
        return View(panel, tables, self._sentence(settings, sum(bar.value for bar in bars)))

    def challenges(self) -> list[Challenge]:
        known, bait = self.corpus.known, _("free prize")

        def slips_past(settings: Settings) -> bool:
            has_bait = set(known(bait)) <= set(known(settings["message"]))
            return has_bait and settings["alpha"] == LAPLACE and self._p_spam(settings) < 0.05

        def splits_the_variants(settings: Settings) -> bool:
            multinomial, bernoulli = (self._p_spam({**settings, "variant": v}) for v in (0, 1))
            return settings["alpha"] == LAPLACE and multinomial > 0.9 and bernoulli < 0.1

        def one_word_is_enough(settings: Settings) -> bool:
            return len(known(settings["message"])) == 1 and self._p_spam(settings) > 0.99

        return [
            Challenge(
                "slip-past",
                _(
                    'Play the spammer: with α = 1, keep "free prize" in the message '
                    "and get P(spam) under 0.05."
                ),
                _(
                    "Weights just add up, so harmless words can bury the bait. "
                    "Real spammers pad their mail this way."
                ),
                slips_past,
                {"message": _("Free prize! See mom at the meeting tomorrow, thanks")},
                needs=("message",),
                hints=(
                    _(
                        "The list on the right shows the words that pull hardest towards ham."
                        " Add some to the message."
                    ),
                ),
            ),
            Challenge(
                "disagree",
                _(
                    "With α = 1, write a message whose P(spam) is over 0.9 for the multinomial "
                    "and under 0.1 for Bernoulli."
                ),
                _("The multinomial hears a word every time it is said. Bernoulli hears it once."),
                splits_the_variants,
                {"message": _("Meeting tomorrow: win win win win win win")},
                needs=("message", "variant"),
                hints=(
                    _("Bernoulli hears a word once, however often you say it."),
                    _("Write two ham words, then repeat one spam word many times."),
                ),
            ),
            Challenge(
                "one-word",
                _("Get P(spam) over 0.99 with a message of one word, said once."),
                _(
                    "With a tiny α, a word that ham never happened to use is almost a veto. "
                    "Smoothing keeps the filter modest."
                ),
                one_word_is_enough,
                {"message": _("prize"), "alpha": 0},
                needs=("message", "alpha"),
                hints=(
                    _(
                        "Choose a word that ham never used. Only smoothing keeps its θ in ham"
                        " above 0."
                    ),
                ),
            ),
        ]

    def _model(self, settings: Settings) -> DiscreteNB:
        model: DiscreteNB = self._fit(
            VARIANTS[int(settings["variant"])], ALPHAS[int(settings["alpha"])]
        )
        return model

    def _p_spam(self, settings: Settings) -> float:
        document = self.corpus.counts(settings["message"])
        return float(self._model(settings).predict_proba([document])[0, SPAM])

    def _evidence(self, model: DiscreteNB, message: str) -> list[Bar]:
        """Bars that add up to spam's lead in log score."""
        document = model.counted(self.corpus.counts(message))
        weights = word_weights(model, document)
        bars = [prior_bar(model)]
        if isinstance(model, BernoulliNB):
            bars.append(weight_bar(_("(absent)"), weights[document == 0].sum()))
        words = self.corpus.vocabulary
        present = dict.fromkeys(self.corpus.known(message))
        return bars + strongest_first(word_bar(words[j], document[j], weights[j]) for j in present)

    def _telling_words(self, model: DiscreteNB) -> BarList:
        """The strongest for each class in turn, so that both show however few fit."""
        bars = strongest_first(
            map(weight_bar, self.corpus.vocabulary, weight_of_evidence(model.theta_))
        )
        sides = [bar for bar in bars if bar.value > 0], [bar for bar in bars if bar.value <= 0]
        in_turn = [bar for pair in zip_longest(*sides) for bar in pair if bar]
        title = _("Learned from {count} model-written texts").format(count=len(self.corpus.y))
        return BarList(title, in_turn, LEAST_REACH)

    def _last_word(self, model: DiscreteNB, message: str) -> Table:
        """Where the weight of the latest known word comes from."""
        is_bernoulli = isinstance(model, BernoulliNB)
        unit, sizes = (
            (_("texts"), model.sizes_) if is_bernoulli else (_("words"), model.counts_.sum(axis=1))
        )
        j = next(reversed(self.corpus.known(message)), None)
        heading = [
            "" if j is None else _('"{word}"').format(word=self.corpus.vocabulary[j]),
            unit,
            "θ",
        ]
        rows: list[list[str | Inked]] = [[Inked(text, Ink.MUTED) for text in heading]]
        for k in (HAM, SPAM):
            count = "–" if j is None else f"{model.counts_[k, j]:.0f}"
            theta = "–" if j is None else f"{model.theta_[k, j]:.6f}"
            rows.append(
                [
                    mail_keys()[k],
                    _("{count} of {total:.0f}").format(count=count, total=sizes[k]),
                    theta,
                ]
            )
        return Table("lrr", rows)

    def _sentence(self, settings: Settings, lead: float) -> str:
        p = self._p_spam(settings)
        verdict = _("The bars add up to {lead}: {winner}, with P(spam) {p}.").format(
            lead=signed(lead), winner=mail_keys()[int(p >= 0.5)].text, p=_probability(p)
        )
        model, document = self._model(settings), self.corpus.counts(settings["message"])
        if model.alpha >= DROWNING_ALPHA and document.any():
            reason = _("The imaginary counts swamp the real ones, so each word says very little.")
        elif isinstance(model, BernoulliNB):
            reason = _("Each word counts once, and so does each of the {count} that are absent.")
        elif document.any():
            reason = _("Each word counts every time that it appears; absent words do not count.")
        else:
            reason = _("With no known word to go on, the prior decides alone.")
        return f"{verdict} {reason.format(count=np.count_nonzero(document == 0))}"


LAB = TextLab
