import math
import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from coursekit.authoring.labs import LabState
from coursekit.course.contents import course, find_step
from engine.discrete_bayes import BernoulliNB, MultinomialNB
from exercises.bernoulli_nb import cases as bernoulli_cases
from exercises.multinomial_nb import cases as multinomial_cases
from lessons.text import figures
from lessons.text import figures as text
from lessons.text.corpus import HAM, SPAM, Corpus
from lessons.text.lab import ALPHAS, LAPLACE
from tests.support.answers import answer, check
from tests.support.lessons import blocks


def lab_with(**settings):
    opened = LabState(course()["text-lab"].lesson.make_lab())
    for key, value in settings.items():
        opened.set(key, value)
    return opened


def step_at(name):
    item, position = find_step(f"text/{name}")
    return item.lesson, item.lesson.steps[position]


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("topics", "14 1 4 11 0.833 0.500"),
        ("topics", "−1.924 −1.703 −2.162 −1.960 −1.997 −2.582 −3.034 −3.188 −3.108 −2.653"),
        ("topics", "−2.854 −3.112 −3.028 −2.950 −1.894 −1.947 −2.064 −1.748 −1.843"),
        ("variants", "0.844 0.544 0.400"),
    ],
)
def test_the_lesson_shows_the_published_figures(name, published, language):
    lesson, step = step_at(name)
    shown = re.findall(r"−?\d+(?:\.\d+)?", repr(lesson.blocks(step)))
    assert set(published.split()) <= set(shown)


def test_the_five_messages_give_the_counts_beside_them(language):
    rows = [line.split("|")[2:-1] for line in step_at("bag")[1].source.splitlines() if "| " in line]
    corpus = Corpus([row[0] for row in rows[1:]], [])
    columns = corpus.known(" ".join(figures.mail_words()))
    assert_array_equal(corpus.X[:, columns], figures.X)
    assert_array_equal([list(map(int, row[1:])) for row in rows[1:]], figures.X)


def test_the_claims_in_the_prose():
    value = dict(figures.values())
    assert value["gaussian"] == value["bernoulli"] > 0.6 > value["multinomial"] > value["baseline"]
    assert value["share12"] == 0
    assert figures.p_spam(figures.MONEY_MEETING, 1000) == pytest.approx(value["prior1"], abs=0.01)
    assert value["smoothed"] > 0.5 > value["heard_once"]
    assert 1 / (1 + math.exp(-value["lead"])) == pytest.approx(value["smoothed"])
    assert value["log15"] > value["log17"]
    assert value["telling7"] > value["telling5"]
    commonest = figures.topic_model().theta_.argmax(axis=1)
    assert [figures.topic_words()[j] for j in commonest] == ["computer", "championship"]


def test_case_accents_and_punctuation_do_not_matter():
    corpus = Corpus(["Reunión mañana"], ["Don't wait"])
    typed = "¡¡REUNION!! reunio\N{COMBINING ACUTE ACCENT}n,MANANA... don’t_DONT Zzz, zzz"
    assert corpus.vocabulary == ["reunión", "mañana", "dont", "wait"]
    assert corpus.counts(typed).tolist() == [2, 1, 2, 0]
    assert corpus.unknown(typed) == ["zzz"]


@pytest.mark.parametrize("variant", [0, 1])
def test_the_bars_add_up_to_the_probability_and_unknown_words_add_nothing(variant, language):
    opened = lab_with(variant=variant)
    message = opened.settings["message"]
    opened.set("message", f"{message} {message} zzz")
    view = opened.view()
    bars = view.panel[0][0].bars
    assert f"{1 / (1 + math.exp(-sum(bar.value for bar in bars))):.3f}" in view.sentence
    assert (bars[-1].label, bars[-1].value) == ("zzz", 0)
    assert "zzz" in view.tables[1].rows[0][0].text


def test_no_challenge_is_met_without_typing(language):
    opened = lab_with()
    for challenge in opened.lab.challenges():
        for variant, alpha in np.ndindex(2, len(ALPHAS)):
            assert not challenge.is_met({**opened.settings, "variant": variant, "alpha": alpha})


@pytest.mark.parametrize("variant", [MultinomialNB, BernoulliNB])
def test_one_word_is_enough_only_with_little_smoothing_and_no_use_in_ham(variant, language):
    corpus = Corpus.load(language)
    for alpha in ALPHAS:
        model = variant(alpha).fit(corpus.X, corpus.y)
        is_enough = model.predict_proba(np.eye(len(corpus.vocabulary)))[:, SPAM] > 0.99
        assert not model.counts_[HAM, is_enough].any()
        assert alpha < ALPHAS[LAPLACE] or not is_enough.any()


@pytest.mark.parametrize("suite", [multinomial_cases.SUITE, bernoulli_cases.SUITE])
def test_the_wide_case_underflows_and_is_in_doubt(suite):
    X, y, X_new = map(np.array, suite.by_hand())
    model = suite.model().fit(X.repeat(suite.copies, axis=1), y)
    scores = model.joint_log_likelihood(X_new.repeat(suite.copies, axis=1))[0]
    assert not np.exp(scores).any()
    assert np.ptp(scores) < 2


def test_a_multinomial_model_handed_in_as_bernoulli_is_told_both_differences(sandbox):
    source = answer("multinomial-nb", "loops", ("MultinomialNB", "BernoulliNB"))
    named = {mistake.id for mistake in check(sandbox, "bernoulli-nb", source).mistakes}
    assert named == {"multinomial-theta", "absent-words-ignored"}


def test_the_sum_of_the_weights_leads_to_the_posterior(language):
    values = dict(text.values())
    assert values["lead_ratio"] / (values["lead_ratio"] + 1) == pytest.approx(values["smoothed"])
    assert "16 / (16 + 1) = 0.94" in repr(blocks("text/weights"))
