"""`clasifica print`: what it holds, what it holds back, and that its words are true."""

import re
from contextlib import nullcontext

import numpy as np
import pytest
from bs4 import BeautifulSoup

from coursekit.authoring.charts import (
    Axis,
    Bar,
    BarList,
    Bars,
    Chart,
    Line,
    Marker,
    Plot,
    Points,
    Rule,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Choice, LabState
from coursekit.authoring.markup import Picture, question_in
from coursekit.course.contents import OWN_DATA, Kind, course
from coursekit.course.manifest import use_course
from tests.support.courses import MATTHEWS, documented, edited, listing, write
from tui.cli.main import main
from tui.paper.describe import describe
from tui.paper.handout import Handout
from tui.paper.html import write_html
from tui.paper.mathml import as_mathml
from tui.paper.parts import Asked, Drawing, Note
from tui.paper.svg import as_svg
from tui.paper.text import write_text

X = np.linspace(0, 1, 101)


@pytest.fixture
def run(capfd, sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr("tui.cli.main.Sandbox", lambda helpers: nullcontext(sandbox))
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        use_course(None)
        return main(list(map(str, arguments))), *capfd.readouterr()

    return command


def flowed(text):
    return " ".join(text.split())


def plot(*layers, marks=(), **more):
    return Plot(Chart("", Axis.unit("p"), Axis.unit(), layers, **more), marks)


def test_the_whole_course_prints_in_both_formats(language):
    parts = [part for item in course().values() for part in Handout(True).parts(item)]
    text, page = write_text(parts), BeautifulSoup(write_html("", parts), "html.parser")
    assert not re.search(r"\{\{|[⠁-⣾┌└]|\(nan|, nan|\\frac", text)
    figures = [f for p in parts if isinstance(p, Drawing) for column in p.panel for f in column]
    assert len(page.select("svg[role=img][aria-label]")) == sum(type(f) is Plot for f in figures)
    assert len(page.select("main > h1")) == len(course())
    assert not page.select("script, img, link, [src], .formula code")
    assert all(link["href"].startswith("#") for link in page.select("[href]"))
    assert not any("nan" in path["d"] or "inf" in path["d"] for path in page.select("path"))


def test_without_answers_no_figure_is_lost_and_no_explanation_shows():
    for item in (item for item in course().values() if item.kind is Kind.LESSON):
        parts, lesson = Handout().parts(item), item.lesson
        blocks = [block for step in lesson.steps for block in lesson.blocks(step)]
        pictures = sum(isinstance(block, Picture) for block in blocks)
        assert sum(isinstance(part, Drawing) for part in parts) >= pictures
        prose = " ".join(getattr(part, "markdown", "") for part in parts)
        for question in filter(None, (question_in([block]) for block in blocks)):
            assert not any(
                len(o.explanation) > 30 and o.explanation in prose for o in question.options
            )


def test_options_are_shuffled_and_the_answer_follows_them(run):
    printed = run("print", "intro", "--answers")[1]
    letter = re.search(r"^(\w)\) It is spam$", printed, re.M)[1]
    assert re.search(r"The answer is (\w)\)", printed)[1] == letter
    assert run("print", "intro", "--answers")[1] == printed
    assert "The answer is" not in run("print", "intro")[1]
    places = []
    for item in (item for item in course().values() if item.kind is Kind.LESSON):
        questions = filter(None, (question_in(item.lesson.blocks(s)) for s in item.lesson.steps))
        asked = (part for part in Handout().parts(item) if isinstance(part, Asked))
        for question, part in zip(questions, asked, strict=True):
            right = next(option.text for option in question.options if option.correct)
            places += [part.options.index(right)] if part.options else []
    assert max(map(places.count, range(5))) < 0.45 * len(places)


def test_an_exercise_can_be_done_from_its_printout(run, tmp_path):
    def last_code(*options):
        printed = run("print", "brier", *options)[1]
        assert "clasifica check brier brier.py" in printed
        return re.findall(r"^Code:\n(.*?)^End of code", printed, re.S | re.M)[-1]

    for options, exit_code in (((), 1), (("--answers",), 0)):
        (tmp_path / "brier.py").write_text(last_code(*options))
        assert run("check", "brier", "brier.py")[0] == exit_code


def test_every_challenge_can_be_met_with_set():
    for item in (i for i in course().values() if i.kind is Kind.LAB and i.id != OWN_DATA):
        lab = item.make_lab()
        for challenge in lab.challenges():
            state, typed = LabState(lab), {}
            for key, value in challenge.solution.items():
                control = next(control for control in state.controls if control.key == key)
                typed[key] = control.shown(value) if isinstance(control, Choice) else str(value)
                state.set(key, value)
            parts = Handout(settings=typed).parts(item)
            assert Note(f"These settings meet it. {challenge.takeaway}") in parts, challenge.id


def test_set_moves_a_lab_and_a_lessons_figure(run):
    printed = flowed(run("print", "roc-lab", "--set", "threshold=1", "--set", "model=2")[1])
    assert "“◆” is at (0, 0)" in printed
    assert "Model = naive Bayes" in printed
    assert "These settings meet it" not in printed
    key = re.search(r"--set (\w+)=", flowed(run("print", "logs")[1]))[1]
    assert run("print", "logs", "--set", f"{key}=1/2")[1].count("= 0.50. ") >= 1


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("rock", "Did you mean roc?"),
        ("roc-lab --set threshold=2", "from 0 to 1"),
        ("roc-lab --set threshold=nan", "from 0 to 1"),
        ("roc-lab --set model=0", "1: logistic"),
        ("text-lab --set alpha=2", "(0.001; 0.01;"),
        ("roc-lab --set threshold", "NAME=VALUE"),
        ("brier --set p=1", "no control named “p”"),
        ("all --set p=1", "one lesson or lab"),
    ],
)
def test_wrong_use_prints_only_its_cause(run, arguments, problem):
    code, printed, errors = run("print", *arguments.split())
    assert (code, printed) == (2, "")
    assert problem in errors


def test_an_instructors_course_prints_and_a_fault_in_it_is_located(run, tmp_path):
    folder = write(tmp_path / "own", documented())
    code, printed, _errors = run("print", "all", "--course", folder, "--answers")
    assert code == 0
    assert all(part in printed for part in ("# Lab:", "# Exercise:", "Figure:", "## Solution"))
    broken = write(tmp_path / "broken", edited(MATTHEWS, "correlación/es.md", "[x]", "[ ]"))
    code, printed, errors = run("print", "correlación", "--course", broken)
    assert (code, printed) == (2, "")
    assert "es.md:13" in errors


def test_an_authors_text_stays_text(run, tmp_path):
    tag = "<script>x</script>"
    lesson = (
        f'+++\ntitle = "</title>{tag}"\n+++\n## {tag}\n{tag} \x1b[2J '
        "![a](a.png) [b](javascript:c)\n"
        f"```math\n\\text{{{tag}}} \\href{{javascript:c}}{{d}}\n```\n```plot\np\n```\n"
        f"```python\n'{tag}'\n```\n```question\n{tag}\n- [x] {tag}\n  {tag}\n- [ ] b\n```\n"
    )
    figures = (
        f"from coursekit.authoring.charts import *\nt = '\">{tag}'\nx = Axis.unit(t)\n"
        "plot = Plot(Chart(t, x, x, [], [Inked(t, Ink.TEXT)]), (Marker(0, 0, t), Rule(0, t, t)))\n"
        "rest = [Table('l', [[t]]), BarList(t, [Bar(t, 1, caption=t)])]\n"
        "PICTURES = {'p': lambda: [[plot, *rest, HeatMap(t, [t], [t], [[t]], [[1]])]]}\n"
    )
    folder = write(tmp_path / "own", listing("a") | {"a/en.md": lesson, "a/figures.py": figures})
    text, html = (
        run("print", "a", "--course", folder, "--answers", "--format", kind)[1]
        for kind in ("text", "html")
    )
    assert "\x1b" not in text + html
    assert text.count(tag) >= 20
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("script, img, [href^=javascript]")
    assert page.title.text == f"Lesson 1: </title>{tag}"
    assert tag in page.find("math").text


def test_a_formula_is_typeset_or_else_shown_as_it_was_written():
    page = BeautifulSoup(as_mathml(r"\frac{a}{b} < c \qquad d"), "html.parser")
    assert [math.text for math in page("math")] == ["ab<c", "d"]
    assert page.mfrac
    assert as_mathml("a < b_") == "<code>a &lt; b_</code>"


@pytest.mark.parametrize(
    ("y", "words"),
    [
        (4 * X * (1 - X), "starts at (0, 0), rises to (0.5, 1), falls to (1, 0)."),
        (abs(X - 0.25), "starts at (0, 0.25), falls to (0.25, 0), rises to (1, 0.75)."),
        (X + 0.015 * (np.arange(101) % 2), "rises to (1, 1) with small ups and downs."),
        (np.arange(101) % 2, "goes up and down between its lowest, (0, 0), and its highest"),
        (0 * X + 0.5, "starts at (0, 0.5), goes on to (1, 0.5)."),
        (np.where(X < 0.5, np.nan, X), "starts at (0.5, 0.5), rises to (1, 1)."),
    ],
)
def test_a_curve_is_told_by_its_turns_and_by_points_that_lie_on_it(y, words):
    said = describe(plot(Line(X, y, Ink.TEXT)))[-1]
    assert words in said
    for across, up in re.findall(r"\(([\d.]+), ([\d.]+)\)", said):
        assert float(up) == pytest.approx(y[round(100 * float(across))], abs=5e-4)


def test_points_bars_rules_and_regions_are_told_from_their_data():
    def regions(points):
        is_second = points[:, 0] > points[:, 1]
        return np.column_stack([~is_second, is_second])

    figure = plot(
        Points(X, X**2, Ink.CLASS_0, "○"),
        Points([0.9, 0.9], [0.1, 0.2], Ink.CLASS_1, "▲"),
        Bars([0, 0.25, 0.5, 1], [0, 0.75, 0.5], Ink.CLASS_1, solid=True),
        marks=(Rule(0.3, "no", "yes"), Marker(0.8, 0.1)),
        legend=[Inked("ill", Ink.CLASS_1)],
        regions=regions,
    )
    assert set(describe(figure)) >= {
        "101 of “○” lie between (0, 0) and (1, 1), with their mean at (0.5, 0.335).",
        "2 of “▲” are at (0.9, 0.1), (0.9, 0.2).",
        "Bars (ill) from 0.25 to 1. The tallest is 0.75, at 0.25 to 0.5. From the left: 0.75, 0.5.",
        "An upright line at 0.3. On its left: no. On its right: yes.",
        "“◆” is at (0.8, 0.1). Its neighbours on the plot, nearest first: ▲, ▲, ○, ○, ○.",
        "At height 0.7: ○ up to 0.7, ▲ up to 1.",
    }


def test_a_long_list_of_bars_is_cut_short_and_the_rest_counted():
    lines = describe(BarList("Words", [Bar(f"w{n}", 100 - n) for n in range(100)]))
    assert lines[-2:] == ["w19: 81", "and 80 more"]


def test_a_tables_cells_are_named_only_where_it_has_headings():
    headed = Table("lrr", [["", "errors", "loss"], ["Test", "7", "0.35"]])
    assert describe(headed)[1:] == ["Row Test. errors: 7; loss: 0.35"]
    array = Table("llrrl", [["", "│", "1", "3", "│"], ["/", "│", "4", "10", "│"]])
    assert describe(array)[1:] == ["1; 3", "/; 4; 10"]


def test_a_line_is_drawn_where_its_data_is():
    svg = as_svg(plot(Line([0, 0.5], [0, 1], Ink.TEXT), square=True), 600, 100)
    assert 'class="line text" d="M0.0 100.0 50.0 0.0"' in svg
