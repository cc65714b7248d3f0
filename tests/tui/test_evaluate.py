"""`clasifica evaluate`, as a command."""

import json
import subprocess
import sys

import pytest

from tests.support.tables import as_text, customers, scored
from tests.support.terminal import Terminal
from tui.cli import main as cli

SCORES = ("--label", "y", "--score", "p")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "t.csv").write_text(as_text(scored()))
    return tmp_path / "t.csv"


@pytest.mark.unix
def test_a_pipe_gives_json_without_loading_what_it_does_not_need():
    script = (
        "import sys, tui.cli.main; code = tui.cli.main.main();"
        "heavy = {'textual', 'sklearn', 'scipy', 'pandas', 'plotext'};"
        "sys.exit(code or heavy & set(sys.modules) or 0)"
    )
    command = [sys.executable, "-c", script, "evaluate", "/dev/stdin", *SCORES, "--json"]
    found = json.loads(subprocess.check_output(command, input=as_text(scored()), text=True))
    assert " ".join(list(found)[:8]) == "rows auc brier log_loss accuracy precision recall f1"
    assert found["rows"] == 60


def test_a_file_past_the_limit_is_refused_before_numpy_is_loaded(path):
    script = (
        "import sys, tui.cli.main, own_data.reading.source as source; source.MOST_BYTES = 10;"
        "print(tui.cli.main.main(), 'numpy' in sys.modules)"
    )
    command = [sys.executable, "-c", script, "evaluate", str(path), *SCORES]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "2 False\n"
    assert "larger than the limit" in done.stderr


def test_importing_own_data_loads_no_reader_and_starts_no_thread():
    script = (
        "import sys, threading, tui.cli.main; assert 'numpy' not in sys.modules;"
        "import tui.screens.own_data.screen;"
        "print({'python_calamine', 'bs4'} & set(sys.modules), threading.active_count())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set() 1\n"


def test_when_piped_it_prints_the_report(path, capsys):
    assert cli.main(["evaluate", str(path), *SCORES, "--cost-fn", "2,5", "--lang", "es"]) == 0
    printed, errors = capsys.readouterr()
    assert "Clase positiva: 1" in printed
    assert "una falsa alarma cuesta 1 y una omisión 2.5" in printed
    assert not errors


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--label: y, p"),
        (["--label", "z"], "no column “z”"),
        (["--label", "y", "--score", "Y"], "both the label and the score"),
        (["--label", "y", "--ignore", "p"], "No column is left"),
        ([*SCORES, "--positive", "2"], "Name it with --positive"),
        ([*SCORES, "--ignore", "p"], "not with --score"),
        (["--label", "y", "--percent"], "needs --score"),
        ([*SCORES, "--cost-fp", "0"], "--cost-fp needs a plain number"),
        ([*SCORES, "--cost-fn", "nan"], "--cost-fn needs a plain number"),
    ],
)
def test_bad_input_exits_2_with_one_line(path, capsys, options, message):
    assert cli.main(["evaluate", str(path), *options, "--json"]) == 2
    printed, errors = capsys.readouterr()
    assert message in errors
    assert (printed, errors.count("\n")) == ("", 1)


def test_the_options_reach_the_study_and_it_is_saved(path, capsys):
    rows = range(400)
    more = {"code": [n % 3 for n in rows], "who": [n % 90 for n in rows], "day": rows}
    path.write_text(as_text(customers() | more))
    options = (
        "--categorical code --reference code=2 --gap plan=gold --gap -1 --group who --time day"
    )
    command = ["evaluate", str(path), "--label", "y", "--json", "--save", str(path.parent / "out")]
    assert cli.main(command + options.split()) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["group"], found["time"], list(found["gaps"])) == ("who", "day", ["plan"])
    assert found["categorical"]["code"] == ["2", "0", "1"]
    assert "Rows used: 400" in (path.parent / "out" / "report.txt").read_text()
    assert cli.main(command) == 2
    assert "already has a report.txt" in capsys.readouterr().err


def test_in_a_terminal_it_asks_for_the_positive_class_and_opens_the_labs(path):
    data = customers()
    path.write_text(as_text(data | {"y": data["y"] + 1}))
    with Terminal(
        "evaluate", "t.csv", "--label", "y", "--cost-fn", "4", cwd=path.parent
    ) as terminal:
        terminal.expect("Which class of “y” is the positive one")
        terminal.send("j\r")
        terminal.expect("Positive class: 2")
        terminal.send("2")
        terminal.expect("break-even 0.20")
        terminal.quit()


def test_reading_a_file_does_not_load_pandas(path):
    arguments = ["evaluate", str(path), *SCORES, "--json"]
    script = (
        f"import sys, tui.cli.main; tui.cli.main.main({arguments}); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("}\nFalse\n")
