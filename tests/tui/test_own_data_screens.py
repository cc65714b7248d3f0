import os
import re
import threading

import numpy as np
import pytest
from textual import events

from coursekit.authoring.charts import Line, Plot
from coursekit.authoring.labs import Choice, LabState
from coursekit.course.contents import OWN_DATA, course
from lessons.confusion.lab import ConfusionLab
from lessons.multiclass.lab import MulticlassLab
from lessons.roc.lab import RocLab
from lessons.scoring_rules.lab import CalibrationLab
from lessons.thresholds.lab import ThresholdLab
from own_data.analysis.models import Source
from own_data.labs.offers import labs_for
from own_data.report.summary import summary
from own_data.request import Costs, Request
from own_data.wizard import findings
from own_data.wizard.files import browse, recall, remember
from tests.support.tables import as_text, customers, figures, scored, study_of
from tui.render.plots.panel import lay_out
from tui.render.plots.tables import table_lines


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "data" / "more").mkdir(parents=True)
    (tmp_path / "data" / "scores.csv").write_text(as_text(scored()))
    (tmp_path / "data" / "more" / "[b]people.csv").write_text(as_text(customers()))
    monkeypatch.chdir(tmp_path / "data")
    return tmp_path / "data"


async def paste(session, text):
    session.app.post_message(events.Paste(text))
    await session.pilot.pause()


async def test_the_bundled_data_opens_every_lab_and_finishes_the_course(start, learner, folder):
    async with start(OWN_DATA) as session:
        await session.press("enter")
        await session.expect("Positive class: malignant")
        assert OWN_DATA in learner.done()
        labs = (RocLab, ThresholdLab, ConfusionLab, CalibrationLab)
        for key, lab in zip("1234", labs, strict=True):
            await session.press(key)
            assert isinstance(session.screen.state.lab, lab)
            assert "Test rows: 171. Positive class (1): malignant" in session.words
            await session.press("escape")
        await session.press("2", "down", "down", "end", "escape", "ctrl+l", *["down"] * 19)
        await session.expect("una falsa alarma cuesta 1 y una omisión 20")


async def test_a_typed_path_and_its_columns_are_remembered(start, folder):
    async with start(OWN_DATA) as session:
        await paste(session, f"'{folder / 'scores.csv'}' ")
        await session.press("enter")
        await session.expect("Which column is the label")
        await session.press("enter", "p", "enter")
        await session.expect("Rows used: 60 of 60")
        await session.press("p", "enter")
        await session.expect("Positive class: 0")
    async with start(OWN_DATA) as session:
        assert "scores.csv as last time, with label “y”" in session.words
        await session.press("enter")
        await session.expect("Positive class: 0")
        await session.press("c", "enter")
        assert "› p" in session.words


async def test_a_key_reads_scores_as_percentages(start, folder):
    data = scored()
    columns = {"ward": ["A", "B"] * 30, "y": data["y"], "p": data["p"] * 100}
    (folder / "scores.csv").write_text(as_text(columns))
    async with start(OWN_DATA) as session:
        await session.click_on("scores.csv")
        await session.expect("› y")
        await session.press("enter", "down", "enter")
        await session.expect("not probabilities")
        await session.press("%")
        await session.expect("read as percentages")
        await session.press("%")
        await session.expect("not probabilities")


async def open_columns(session):
    await session.click_on("scores.csv")
    await session.expect("› y")
    await session.press("enter", "enter")
    await session.expect("Check the columns")


async def change(session, column, *choices):
    await session.click_on(column)
    for choice in choices:
        await session.click_on(choice)
    await session.expect("Check the columns")


async def test_a_column_taken_for_a_counter_can_be_put_back_and_insists_on_no_other(start, folder):
    sparse = np.where(np.arange(400) % 5, np.nan, np.arange(400) % 13 / 2)
    (folder / "scores.csv").write_text(as_text({"visit": range(400), "lab": sparse} | customers()))
    async with start(OWN_DATA) as session:
        await open_columns(session)
        assert "visit identifier 0 0 2 4" in session.words
        assert "lab mostly gaps 320" in session.words
        await session.press("enter")
        await session.expect("visit (identifier)")
        await session.press("c")
        await session.expect("Check the columns")
        await session.press("down", "space", "enter")
        await session.expect("[✓] visit")
        await session.press("up", "enter")
        await session.expect("standardised (3): visit")
        assert "lab (mostly gaps)" in session.words


async def test_the_columns_screen_sets_what_the_options_set_and_is_remembered(start, folder):
    data, rows = customers(), np.arange(400)
    data["income"][::50] = 99999999
    data = {"region": rows % 3 + 1, "shop": rows % 37 * 1.5, "day": rows // 4 * 0.5} | data
    (folder / "scores.csv").write_text(as_text(data))
    async with start(OWN_DATA) as session:
        await open_columns(session)
        await session.press("down")
        assert "If those are codes" in session.words
        await change(session, "region", "names or codes")
        await change(session, "region", "reference category", "  3")
        await change(session, "income", "gap codes", "  99999999")
        assert "income number 8" in session.words
        await change(session, "shop", "whose row")
        await change(session, "day", "when it happened")
        await session.click_on("Fit the models")
        await session.expect("Rows used")
        found = summary(session.screen.wizard.study, Costs())
    options = {"categorical": ("region",), "references": ("region=3",), "gaps": ("99999999",)}
    assert found == figures(data, group="shop", time="day", **options)
    async with start(OWN_DATA) as session:
        await session.press("enter")
        await session.expect("Rows used")
        assert summary(session.screen.wizard.study, Costs()) == found


async def test_choices_for_a_column_that_the_file_has_lost_do_not_block_the_way(
    start, learner, folder
):
    remember(learner.record, folder / "scores.csv", Request("y", categorical=("gone",)))
    async with start(OWN_DATA) as session:
        await session.press("enter")
        await session.expect("no column “gone”")
        await session.press("enter", "enter")
        await session.expect("Check the columns")
        await session.press("x", "enter")
        await session.expect("Rows used")


async def test_browsing_and_ticking_features(start, folder):
    async with start(OWN_DATA) as session:
        await session.click_on("more/")
        await session.click_on("[b]people.csv")
        await session.expect("Which column is the label")
        await session.press("end", "enter", "enter")
        await session.expect("Check the columns")
        await session.press("ctrl+a", "enter")
        await session.expect("No column is left")
        await session.press("ctrl+a", "down", "space", "up", "enter")
        await session.expect("Left out: age (not chosen)")


@pytest.mark.unix
async def test_a_file_that_cannot_be_read_leaves_the_question_open(start, folder):
    os.mkfifo(folder / "f")
    async with start(OWN_DATA) as session:
        await session.press("f", "enter")
        await session.expect("f is not a file that can be opened here")
        await session.press("x", "enter")
        await session.expect("Cannot read fx")


async def test_work_shows_progress_leaves_keys_free_and_can_be_cancelled(
    start, folder, monkeypatch
):
    go_on, finished = threading.Event(), []

    def slow_study(table, request, progress, typed):
        progress("Fitting the models", 0.3)
        go_on.wait(20)
        progress("Choosing thresholds", 0.6)
        finished.append(True)

    monkeypatch.setattr(findings, "run_study", slow_study)
    async with start(OWN_DATA) as session:
        await session.press("enter")
        await session.expect("30%")
        thread = session.screen.wizard.job.thread
        await session.press("f8")
        assert "Keys here" in session.words
        await session.press("escape", "escape")
        assert "Which data?" in session.words
        go_on.set()
        await session.until(lambda: not thread.is_alive())
        assert not finished
        assert "Which data?" in session.words


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.unix
async def test_a_room_offers_only_the_instructors_files(start, learner, folder, exists):
    secret = folder / "more" / "[b]people.csv"
    (folder / "link.csv").symlink_to(secret)
    remember(learner.record, secret, Request("y"))
    async with start() as session:
        session.app.data_folder = folder if exists else folder / "absent"
        session.app.open(course()[OWN_DATA])
        await session.expect("your instructor")
        await paste(session, str(secret))
        await session.press("m", "backspace")
        names = [option.name for option in session.screen.wizard.question.options()]
        assert names == ["Breast cancer data"] + ["scores.csv"] * exists
        assert str(folder.parent) not in session.text
        if exists:
            (folder / "scores.csv").unlink()
            (folder / "scores.csv").symlink_to(secret)
            await session.press("down", "enter")
            await session.expect("not a file that can be opened here")


def test_what_is_remembered(learner, folder):
    request = Request("y", features=("a", "b"))
    remember(learner.record, folder / "scores.csv", request)
    assert recall(learner.record, folder) == (folder / "scores.csv", request)
    assert recall(learner.record, folder / "more") is None
    for damaged in ("[1]", '{"path": "scores.csv", "label": 3}', '{"path": "scores.csv"}'):
        learner.record.set_setting("own_data", damaged)
        assert recall(learner.record, None) is None


def test_typing_part_of_a_path_lists_what_fits(folder):
    def names(typed):
        return [entry.path.name for entry in browse(folder, typed)]

    assert names("") == names("../data/") == ["scores.csv", "more"]
    assert names("more/PEO") == ["[b]people.csv"]
    assert names("nowhere/\0") == []


def rescored(change, rows=60):
    data = scored(rows)
    return study_of(data | {"p": change(data["p"], data["y"])}, score="p")


STUDIES = {
    "scores": lambda: rescored(lambda p, y: p),
    "credit scores": lambda: rescored(lambda p, y: 300 + 550 * p),
    "tiny margins": lambda: rescored(lambda p, y: (p - 0.5) * 1e-9),
    "huge": lambda: rescored(lambda p, y: p * 1e90),
    "perfect decisions": lambda: rescored(lambda p, y: y),
    "backwards": lambda: rescored(lambda p, y: 1 - y),
    "constant": lambda: rescored(lambda p, y: 0 * y - 5),
    "models": lambda: study_of(customers()),
    "three classes": lambda: study_of(customers(classes=3)),
    "twenty classes": lambda: study_of(customers(classes=20)),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", STUDIES)
def test_every_lab_is_whole_at_the_ends_of_its_controls(name):
    for offer in labs_for(STUDIES[name](), Costs()):
        state = LabState(offer.make())
        for control in state.controls:
            is_choice = isinstance(control, Choice)
            for end in (0, len(control.options) - 1) if is_choice else (control.low, control.high):
                state.set(control.key, end)
                view = state.view()
                tables = table_lines(view.tables, 39)
                assert max(line.cell_length for line in tables) <= 39
                assert not re.search(r"\b(nan|inf)\b", view.sentence + repr(view.tables))
            for place in lay_out(view.panel, 78, 13):
                assert max(line.cell_length for line in place.lines()) <= place.region.width


def test_the_labs_open_on_the_reports_figures():
    study, costs = STUDIES["models"](), Costs(1, 3)
    roc, threshold, confusion, calibration = (LabState(o.make()) for o in labs_for(study, costs))
    for model, source in enumerate((Source.LOGISTIC, Source.NAIVE_BAYES)):
        outcome = study.outcomes[source]
        for state in (roc, threshold, confusion):
            state.set("model", model)
        calibration.set("source", model)
        assert (
            roc.view().panel[0][0].chart.legend[0].text == f"AUC {outcome.figures['auc'].value:.3f}"
        )
        assert threshold.settings["threshold"] == outcome.advice(costs).threshold
        cells = [[int(cell[3:]) for cell in row] for row in confusion.view().panel[0][0].cells]
        assert cells == outcome.matrix.tolist()
        assert f"{outcome.figures['log_loss'].value:.3f}" in repr(calibration.view().tables)
    threshold.set("cost_fn", 12)
    assert threshold.settings["threshold"] == outcome.advice(Costs(1, 12)).threshold


def test_scores_outside_0_to_1_get_a_roc_curve_in_their_own_units():
    offers = labs_for(STUDIES["credit scores"](), Costs())
    assert [offer.name() for offer in offers] == ["ROC", "threshold", "confusion"]
    slider = LabState(offers[0].make()).controls[0]
    assert (slider.low, slider.high, slider.step) == (300, 900, 10)


def test_many_classes_get_the_courses_lab_of_many_classes():
    study = STUDIES["three classes"]()
    (offer,) = labs_for(study, Costs())
    state = LabState(offer.make())
    assert isinstance(state.lab, MulticlassLab)
    cells = np.array(state.view().panel[0][0].cells).astype(int)
    assert (cells == study.outcomes[Source.LOGISTIC].matrix).all()


def test_many_rows_give_the_plots_no_more_to_draw():
    study = rescored(lambda p, y: p + np.linspace(0, 0.001, len(p)), rows=60_000)
    roc, threshold, _confusion, calibration = (LabState(o.make()) for o in labs_for(study, Costs()))
    threshold.set("curve", 2)
    for state in (roc, threshold):
        plots = [f for stack in state.view().panel for f in stack if isinstance(f, Plot)]
        lines = [layer for plot in plots for layer in plot.chart.layers if isinstance(layer, Line)]
        assert 100 < max(len(line.x) for line in lines) <= 1000
    view = calibration.view()
    assert "evenly spaced by score" in view.sentence
    assert f"{study.outcomes[Source.SCORE].figures['log_loss'].value:.3f}" in repr(view.tables)
