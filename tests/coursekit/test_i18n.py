import ast
import re
from collections import defaultdict
from pathlib import Path

import polib
import pytest

from coursekit import i18n
from coursekit.i18n import locale_language

ROOT = Path(__file__).parents[2]


def messages_in(path):
    for node in ast.walk(ast.parse(path.read_text())):
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message)]):
                yield message
            case ast.Call(ast.Name("ngettext"), [ast.Constant(message), *_]):
                yield message


def messages_by_catalogue():
    found = defaultdict(set)
    for package in ("coursekit", "exercises", "lessons", "own_data", "classroom", "tui"):
        for path in (ROOT / package).rglob("*.py"):
            has_own = "translator(__file__)" in path.read_text()
            folder = path.parent if has_own else ROOT / "coursekit" / "i18n"
            found[folder] |= set(messages_in(path))
    return found


def placeholders(message):
    return sorted(re.findall(r"\{[^}]*\}|%\(\w+\)\w|%s", message))


def test_every_catalogue_translates_exactly_the_messages_in_use():
    for folder, messages in messages_by_catalogue().items():
        entries = polib.pofile(folder / "es.po").translated_entries()
        assert {entry.msgid for entry in entries} == messages, folder
        for entry in entries:
            assert placeholders(entry.msgid) == placeholders(entry.msgstr or entry.msgstr_plural[0])
            assert placeholders(entry.msgid_plural) == placeholders(entry.msgstr_plural.get(1, ""))


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, "en"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_MX.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es:en"}, "es"),
    ],
)
def test_locale_language(environment, expected):
    assert locale_language(environment) == expected


def test_a_compiled_catalogue_is_reused_only_while_it_is_whole_and_current(tmp_path, monkeypatch):
    monkeypatch.setattr(i18n, "_FOLDER", tmp_path)
    (tmp_path / "__pycache__").mkdir()
    kept = tmp_path / "__pycache__" / "es.mo"

    def translation(word):
        (tmp_path / "es.po").write_text(f'msgid "yes"\nmsgstr "{word}"\n', "utf-8")
        return i18n._catalogue.__wrapped__(tmp_path, "es").gettext("yes")

    assert (translation("sí"), translation("ya")) == ("sí", "ya")
    kept.write_bytes(kept.read_bytes()[:-3])
    assert translation("ya") == "ya"
    monkeypatch.setattr(i18n, "_compiled", None)
    assert translation("ya") == "ya"
