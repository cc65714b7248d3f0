"""An author's Markdown as HTML or as plain text. Tags in it stay text, and nothing is fetched."""

import re
import textwrap
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

WIDTH = 79
_GLUE = "\N{NO-BREAK SPACE}"
_INSIDE_A_POINT = re.compile(r"(?<=\d,) (?=−?[\d.]+\))")
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable("image")


def as_html(source: str) -> str:
    return str(_PARSER.render(source))


def as_text(source: str, bullet: str = "") -> str:
    blocks = _blocks(SyntaxTreeNode(_PARSER.parse(source)), WIDTH - len(bullet))
    return _hung("\n\n".join(blocks), bullet)


def wrapped(text: str, bullet: str = "", width: int = WIDTH) -> str:
    """No line ends inside a point's coordinates, or inside code."""
    glued, room = _INSIDE_A_POINT.sub(_GLUE, text), max(width - len(bullet), 20)
    lines = textwrap.fill(glued, room, break_long_words=False, break_on_hyphens=False)
    return _hung(lines.replace(_GLUE, " "), bullet)


def _hung(text: str, bullet: str) -> str:
    return bullet + textwrap.indent(text, " " * len(bullet)).removeprefix(" " * len(bullet))


def _blocks(parent: SyntaxTreeNode, width: int) -> Iterator[str]:
    for node in parent.children:
        if node.type in ("bullet_list", "ordered_list"):
            items = []
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                bullet = "- " if node.type == "bullet_list" else f"{number}. "
                items.append(_hung("\n".join(_blocks(item, width - len(bullet))), bullet))
            yield "\n".join(items)
        elif node.type == "table":
            yield "\n".join(wrapped(row, "- ", width) for row in _rows(node))
        elif node.type in ("fence", "code_block"):
            yield textwrap.indent(node.content.rstrip(), "    ")
        elif node.type == "inline":
            yield wrapped(_inline(node), width=width)
        else:
            yield from _blocks(node, width)


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    """Each cell with its heading, since a screen reader cannot look up a column."""
    headings, *rows = (
        [_inline(c) for c in row.children] for p in table.children for row in p.children
    )
    for row in rows or [headings]:
        pairs = zip(headings, row, strict=True)
        yield "; ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type == "code_inline":
        return node.content.replace(" ", _GLUE)
    if node.type == "text":
        return node.content
    words = "".join(map(_inline, node.children))
    address = node.attrs.get("href") if node.type == "link" else None
    return f"{words} ({address})" if address and address != words else words
