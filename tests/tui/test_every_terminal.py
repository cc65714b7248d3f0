"""Light and dark, 16 colours, no colour and ASCII, in a real pseudo-terminal."""

import subprocess
from pathlib import Path

import pytest
from rich.text import Text

from tests.support.terminal import RIGHT, Terminal
from tui.render import ascii, typeset
from tui.render.tex import on_one_line


def cells(terminal):
    return [cell for row in terminal.screen.buffer.values() for cell in row.values()]


def colours_of(terminal, glyph):
    return {cell.fg for cell in cells(terminal) if cell.data == glyph}


def test_the_light_theme_is_remembered():
    with Terminal("open", "gaussian-nb-lab") as terminal:
        terminal.expect("Challenge")
        terminal.send("\x10")
        terminal.expect("Light theme")
        terminal.send("light\r")
        terminal.expect("Challenge")
        terminal.settle()
        assert terminal.screen.buffer[21][79].bg == "ffffff"
        terminal.quit()
    with Terminal() as terminal:
        terminal.expect("Challenge")
        terminal.settle()
        assert terminal.screen.buffer[21][79].bg == "ffffff"
        assert not colours_of(terminal, "▲") - {"1c1c1c"} & colours_of(terminal, "○")


def test_sixteen_colours_keep_the_classes_apart():
    with Terminal("open", "gaussian-nb-lab", TERM="xterm", COLORTERM="") as terminal:
        terminal.expect("Challenge")
        assert colours_of(terminal, "▲") == {"brightbrown"}
        assert "brightcyan" in colours_of(terminal, "○")


def test_no_color_means_none():
    with Terminal("open", "gaussian-nb-lab", NO_COLOR="1") as terminal:
        terminal.expect("Challenge")
        assert {(cell.fg, cell.bg) for cell in cells(terminal)} == {("default", "default")}
        assert {"○", "▲"} <= set(terminal.text)


@pytest.mark.parametrize(("arguments", "environment"), [(["--ascii"], {}), ([], {"LANG": "C"})])
def test_ascii(arguments, environment):
    with Terminal("open", "naive-bayes", "--lang", "es", *arguments, **environment) as terminal:
        terminal.expect("Puntos de entrenamiento")
        assert terminal.text.isascii()
        terminal.send(RIGHT * 3)
        terminal.expect("sqrt(2 pi sigma^2)")
        assert terminal.text.isascii()


@pytest.mark.parametrize(
    ("environment", "lacks"),
    [
        ({}, False),
        ({"LC_CTYPE": "C.UTF-8"}, False),
        ({"LANG": "es_MX.utf8"}, False),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "es_CU"}, False),
        ({"LC_ALL": "en_IN"}, False),
        ({"LANG": "es_ES@euro"}, True),
        ({"LANG": "es_MX.ISO-8859-1"}, True),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "POSIX"}, True),
    ],
)
def test_when_ascii_is_automatic(environment, lacks):
    assert ascii.locale_lacks_utf8(environment) is lacks


@pytest.mark.skipif(not Path("/usr/share/i18n/locales").exists(), reason="needs glibc's sources")
def test_a_locale_with_no_suffix_has_the_encoding_that_the_system_gives_it(tmp_path):
    subprocess.run(["localedef", "-i", "es_ES", "-f", "ISO-8859-1", tmp_path / "es_ES"], check=True)
    for name, title in (("es_ES", "Que es clasificar"), ("es_CU", "¿Qué es clasificar")):
        with Terminal("open", "intro", LANG=name, LOCPATH=str(tmp_path)) as terminal:
            terminal.expect(title)


def test_every_character_in_the_course_has_a_stand_in():
    root = Path(__file__).parents[2]
    files = [
        path
        for package in ("lessons", "exercises", "coursekit", "own_data", "classroom", "tui")
        for pattern in ("*.md", "*.toml", "*.po", "*.py", "*.in")
        for path in (root / package).rglob(pattern)
        if path.name not in ("ascii.py", "spelling.py")  # These list what to replace or to read.
    ]
    characters = {character for path in files for character in path.read_text()}
    assert {
        character for character in characters if ascii.cells(ascii.words(character)) == "?"
    } == {"?"}


def test_spelling_out():
    assert ascii.cells(ascii.words("¿σ² ≥ β₁x año?")) == "sigma^2 >= beta1x anio?"
    assert on_one_line(r"\frac{a + b}{\text{c d}} \times e^{-z}") == "((a + b) / (c d)) * e^(-z)"


def test_titles_are_spelled_out_too():
    ascii.enable()
    title = Text.assemble(("Un año", "bold"), " más")
    assert typeset.spread(title, Text(), 20).text.strip() == "Un anio más"
