"""The manual's links lead somewhere, and it names every command and option."""

import argparse
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tui.cli.arguments import make_parser

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def nodes(page, *kinds):
    tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(page.read_text("utf-8")))
    return [node for node in tree.walk() if node.type in kinds]


def anchors(page):
    """As GitHub makes them from headings."""
    titles = (heading.children[0].content for heading in nodes(page, "heading"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def commands():
    actions = make_parser()._actions
    return next(each for each in actions if isinstance(each, argparse._SubParsersAction)).choices


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    for node in nodes(page, "link", "image"):
        link = node.attrs.get("href") or node.attrs["src"]
        if "://" in link:
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_guide_lists_every_command():
    guide = (ROOT / "docs" / "guide.md").read_text("utf-8")
    assert [name for name in commands() if f"`clasifica {name}" not in guide] == []


def test_every_option_is_on_some_page():
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    actions = [action for parser in commands().values() for action in parser._actions]
    options = {action.option_strings[-1] for action in actions if action.option_strings}
    assert options - set(re.findall(r"--[\w-]+", manual)) == set()
