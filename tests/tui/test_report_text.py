from coursekit.authoring.charts import Table
from own_data.report.parts import Section
from tui.render.report_text import report_lines


def test_a_long_name_folds_between_its_words():
    table = Table("lr", [["days_since_last_visit", "1.25"], ["dose_0.125", "12.5"]])
    lines = report_lines([Section("Odds", [table])], 22)[1:]
    rows = ["".join(part.text for part in line).split() for line, _is_title in lines]
    assert rows == [["days_since_", "1.25"], ["last_visit"], ["dose_0.125", "12.5"]]
