import pytest

from coursekit.course.search import search
from coursekit.i18n import set_language


def test_search_ignores_case_and_accents_and_knows_the_english_terms():
    assert search("radar", "en")[0][0].title == "Every threshold at once"
    assert search("radar (.*", "en") == []
    set_language("es")
    assert search("RAZON de momios", "es")[0][0].item.lesson.id == "coefficients"
    assert search("risk ratio", "es")[0][0].title == "riesgo relativo"


@pytest.mark.parametrize(
    ("code", "query", "title"),
    [
        ("en", "Bayes theorem", "Bayes' rule"),
        ("en", "Bayes’s theorem", "Bayes' rule"),
        ("en", "normal distributions", "normal distribution"),
        ("en", "ridge", "L2 penalty"),
        ("en", "regul", "L2 penalty"),
        ("en", "regularization", "L2 penalty"),
        ("en", "one vs rest", "one against the rest"),
        ("en", "one-vs-rest", "one against the rest"),
        ("en", "log-loss", "log loss"),
        ("en", "multicollinearity", "collinearity"),
        ("en", "confidence interval", "How sure is an odds ratio?"),
        ("en", "hyperplane", "hyperplane"),
        ("es", "teorema de Bayes", "regla de Bayes"),
        ("es", "Bayes' theorem", "regla de Bayes"),
        ("es", "caracteristicas", "variable"),
        ("es", "distribucion normal", "distribución normal"),
        ("es", "REGULARIZACIÓN", "penalización L2"),
        ("es", "clases desbalanceadas", "La trampa de la exactitud"),
        ("es", "valor predictivo positivo", "precisión"),
        ("es", "clase mayorit", "clase mayoritaria"),
    ],
)
def test_search_knows_the_standard_names(code, query, title):
    set_language(code)
    assert title in [place.title for place, _excerpt in search(query, code)]


async def test_a_hit_opens_over_the_present_screen_and_the_place_is_kept(start, learner):
    async with start("odds-lab") as session:
        await session.press("right", "slash", *"radar", "enter")
        await session.expect("Every threshold at once")
        await session.press("escape")
        assert "○ 21" in session.words
    assert learner.place.id == "odds-lab"


async def test_a_computed_figure_is_found_but_the_first_key_waits_for_none(start, monkeypatch):
    computed = set()
    monkeypatch.setattr("coursekit.course.search._computed", computed)
    assert search("0", "en")
    assert not computed
    async with start() as session:
        await session.press("slash", *"auc 0.872")
        await session.expect("How good is good?")
        assert any("0.872" in place.text for place, _excerpt in search("0.872", "en"))


async def test_a_click_below_the_last_entry_leaves_enter_working(start):
    async with start() as session:
        await session.press("slash", *"radar")
        await session.pilot.click(offset=(10, 21))
        await session.press("enter")
        await session.expect("Clasifica › 11 ROC and AUC")


async def test_the_glossary_and_the_formula_sheet_follow_the_language(start):
    async with start() as session:
        await session.press("ctrl+p", *"glossary", "enter")
        await session.expect("A cost of 0 for the right label")
        await session.press("ctrl+l")
        assert "› Glosario" in session.words
        assert "A cost of 0" not in session.words
        await session.press("ctrl+p", *"formulario", "enter")
        await session.expect("› Formulario")
        assert "───" in session.text
        await session.press("ctrl+p", *"mapa del", "enter")
        await session.expect("› Mapa del curso")
        assert len(session.app.screen_stack) == 2


async def test_an_example_is_edited_and_run_in_place(start, home):
    async with start("roc") as session:
        await session.press("end", "r")
        await session.expect("│ 0.917")
        await session.press("ctrl+end", *"print(6*7)", "ctrl+r")
        await session.expect("│ 42")
        await session.press("escape")
        assert "In scikit-learn" in session.text
    assert (home / "examples" / "roc_library.py").read_text().endswith("print(6*7)")


async def test_a_small_window_shows_a_notice_and_loses_nothing(start):
    async with start("odds-ratio") as session:
        await session.press(*"return 1")
        await session.pilot.resize_terminal(50, 12)
        await session.expect("This window is too small")
        assert "return" not in session.text
        await session.press("f7", "x")
        await session.pilot.resize_terminal(80, 24)
        await session.expect("return 1")


async def test_an_earlier_notice_does_not_cover_the_search(start):
    async with start("brier") as session:
        await session.press("f4")
        await session.expect("Set EDITOR")
        await session.press("ctrl+p", *"reset")
        await session.until(lambda: "Set EDITOR" not in session.words)
        await session.expect("Search reset")
