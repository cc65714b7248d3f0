"""Textual's private names stay in tui/terminal. Ruff holds `other._name`; this holds the rest."""

import ast
import importlib
import inspect
import pkgutil
import textwrap
from functools import cache

import pytest

import tui

MODULES = [module.name for module in pkgutil.walk_packages(tui.__path__, "tui.")]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@cache
def private_names_of(cls):
    """Those that it defines, and those that it uses on `self`."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(cls)))
    names = {node.name for node in tree.body[0].body if hasattr(node, "name")}
    names |= {
        node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"
    }
    return set(filter(is_private, names))


def private_uses(name):
    module = importlib.import_module(name)
    tree = ast.parse(inspect.getsource(module))
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                if parts[0] == "textual":
                    yield from filter(is_private, parts)
    for cls in (getattr(module, node.name) for node in tree.body if isinstance(node, ast.ClassDef)):
        for base in cls.__mro__:
            if base.__module__.startswith("textual."):
                yield from private_names_of(cls) & private_names_of(base)


def test_no_module_outside_terminal_imports_overrides_or_shadows_one():
    outside = [name for name in MODULES if not name.startswith("tui.terminal")]
    found = {name: used for name in outside if (used := set(private_uses(name)))}
    assert found == {}


@pytest.mark.parametrize("name", ["_compositor", "_display", "_batch_count"])
def test_the_search_finds_an_import_an_override_and_an_attribute(name):
    assert name in set(private_uses("tui.terminal.painter"))
