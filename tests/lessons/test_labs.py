import pytest

from coursekit.authoring.labs import LabState
from coursekit.course.contents import course


def lab_with(lab_id, **settings):
    opened = LabState(course()[lab_id].lesson.make_lab())
    for key, value in settings.items():
        opened.set(key, value)
    return opened


def words(view):
    cells = [cell for table in view.tables for row in table.rows for cell in row]
    return " ".join(getattr(cell, "text", cell) for cell in cells)


def test_only_the_cheapest_threshold_catches_90_percent():
    challenge = lab_with("roc-lab").lab.challenges()[0]
    met = [
        n for n in range(101) if challenge.is_met(lab_with("roc-lab", threshold=n / 100).settings)
    ]
    assert met == [20]
    # The takeaway says that recall rises by half (56 to 84) and false alarms fivefold (15 to 76).
    assert {"TP 84", "FP 76"} <= {
        cell for row in lab_with("roc-lab", threshold=0.2).view().tables[0].rows for cell in row
    }


def test_the_roc_labs_parts_move_together():
    view = lab_with("roc-lab", threshold=0.3).view()
    (roc,), histograms = view.panel
    assert (roc.marks[0].x, roc.marks[0].y) == pytest.approx((51 / 207, 73 / 93))
    assert [plot.marks[0].x for plot in histograms] == [0.3, 0.3]
    assert [sum(plot.chart.layers[0].heights) for plot in histograms] == [207, 93]
    assert "TN 156 FP 51" in words(view)


def test_more_negatives_change_precision_and_not_auc():
    view = lab_with("roc-lab", copies=10).view()
    assert view.panel[0][0].chart.legend[0].text == "AUC 0.872"
    assert "Precision 0.272" in words(view)


def test_the_odds_lab_opens_on_the_meme():
    shown = words(lab_with("odds-lab").view())
    assert "2.460 1.105 ×0.449" in shown
    assert "0.711 0.525 ×0.738" in shown


def test_finite_odds_never_read_as_certainty():
    assert "99.93% to 99.98%" in lab_with("odds-lab", x=32, slope=0.15).view().sentence


def test_the_probe_follows_the_data_set():
    settings = lab_with("gaussian-nb-lab", x1=-2, data=1).settings
    assert (settings["x1"], settings["x2"]) == (6.3, 4.8)


@pytest.mark.parametrize(
    ("x1", "x2", "is_met"), [(-1, -1, True), (1, 1, False), (-1, 1, False), (-2, 0, False)]
)
def test_the_crossed_challenge_wants_a_triangle_that_the_model_misses(x1, x2, is_met):
    opened = lab_with("gaussian-nb-lab", data=3, x1=x1, x2=x2)
    assert opened.lab.challenges()[2].is_met(opened.settings) == is_met
