"""An exercise's `solution.py`, and the two texts made from it: the starter and what is shown."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from coursekit.course.source import blaming

GAP = "raise NotImplementedError"
_SUPPLIED = re.compile(r"^(from (\w+) import (\w+(?: *, *\w+)*)) +# *supplied *$", re.M)
_GIVEN = re.compile(r"(?<=:) +# *given *$", re.M)
_WORDS = re.compile(r"[^\s#\"'](?:.*[^\s\"'])?")
_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Import(NamedTuple):
    """A name that another exercise's solution supplies."""

    module: str
    name: str
    line: int


@dataclass(frozen=True)
class Solution:
    path: Path
    source: str

    @cached_property
    def supplied(self) -> list[Import]:
        return [
            Import(found[2], name.strip(), self.source.count("\n", 0, found.start()) + 1)
            for found in _SUPPLIED.finditer(self.source)
            for name in found[3].split(",")
        ]

    @property
    def names(self) -> list[str]:
        """Of its functions and classes."""
        return [node.name for node in self._tree.body if isinstance(node, _Function | ast.ClassDef)]

    @property
    def variables(self) -> set[str]:
        """The variables and attributes that it assigns."""
        return {
            node.id if isinstance(node, ast.Name) else node.attr
            for node in ast.walk(self._tree)
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store)
        }

    @property
    def answer(self) -> str:
        """As a learner would hand it in, line for line: each supplied import is a comment."""
        return _SUPPLIED.sub(r"# \1", self.source)

    def compiled(self, filename: str) -> CodeType:
        """Without the `__main__` block. It expects the supplied names to be there already."""
        body = [node for node in self._tree.body if not _is_main_block(node)]
        return compile(ast.Module(body, []), filename, "exec")

    def phrases(self) -> list[str]:
        """Each line of words in a comment or a string: what a page can translate."""
        return [words[0] for token in self._tokens() for words in _WORDS.finditer(token.string)]

    def translated(self, phrases: Mapping[str, str]) -> "Solution":
        if not phrases:
            return self
        starts = [0, *(found.end() for found in re.finditer("\n", self.source))]
        source = self.source
        for token in reversed(self._tokens()):
            start = starts[token.start[0] - 1] + token.start[1]
            new = _translate(token, phrases)
            source = source[:start] + new + source[start + len(token.string) :]
        return Solution(self.path, source)

    def shown(self) -> str:
        """For reading, so without the `__main__` block, or the advice about supplied steps."""
        spans = [self._span(node) for node in self._tree.body if _is_main_block(node)]
        spans += [self._with_comments(found.line, found.line) for found in self.supplied]
        return self._edited(dict.fromkeys(spans, ""))

    def starter(self) -> str:
        """Each function is cut down to its signature and docstring, and helpers are left out."""
        edits = {}
        for function in _functions(self._tree.body):
            signature = self._lines[function.lineno - 1 : function.body[0].lineno - 1]
            if any(map(_GIVEN.search, signature)):
                continue
            if function.name.startswith("_") and not function.name.endswith("__"):
                edits[self._span(function)] = ""
            else:
                edits[function.lineno - 1, self._span(function)[1]] = self._with_gap(function)
        return self._edited(edits)

    @cached_property
    def _lines(self) -> list[str]:
        return self.answer.split("\n")

    @property
    def _tree(self) -> ast.Module:
        return _parsed(self)

    def _tokens(self) -> list[tokenize.TokenInfo]:
        """Comments and plain strings. An f-string holds code, so it is left alone."""
        assert self._tree  # A syntax error is better told by the parser.
        tokens = tokenize.generate_tokens(io.StringIO(self.source).readline)
        return [
            token
            for token in tokens
            if token.type in (tokenize.COMMENT, tokenize.STRING) and not token.string[0].isalpha()
        ]

    def _span(self, node: ast.stmt) -> tuple[int, int]:
        """A slice of the lines: the statement with its decorators and its comments."""
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        last = node.end_lineno or first
        inner_comment = re.compile(rf"\s{{{node.col_offset + 1},}}#")
        for number, line in enumerate(self._lines[last:], last + 1):
            if inner_comment.match(line):
                last = number
            elif line.strip():
                break
        return self._with_comments(first, last, node.col_offset)

    def _with_comments(self, first: int, last: int, indent: int = 0) -> tuple[int, int]:
        while first > 1 and re.match(rf"\s{{{indent}}}#", self._lines[first - 2]):
            first -= 1
        return first - 1, last

    def _with_gap(self, function: _Function) -> str:
        first = function.body[0]
        lines = self._lines[function.lineno - 1 : first.lineno]
        before = lines.pop().encode()[: first.col_offset].decode()
        if before.strip():  # The body begins on the signature's line.
            return "\n".join([*lines, before + GAP]) + "\n"
        while not lines[-1].strip() or lines[-1].lstrip().startswith(("#", "@")):
            lines.pop()
        if ast.get_docstring(function) is not None:
            lines += self._lines[first.lineno - 1 : first.end_lineno]
        return "\n".join([*lines, before + GAP]) + "\n"

    def _edited(self, edits: Mapping[tuple[int, int], str]) -> str:
        """The text with these slices of its lines replaced."""
        lines = [line + "\n" for line in self._lines]
        for (start, end), text in edits.items():
            if not text:  # What is taken out takes the blank lines above it along.
                while start and not self._lines[start - 1].strip():
                    start -= 1
            lines[start:end] = [text] + [""] * (end - start - 1)
        return _GIVEN.sub("", "".join(lines)).strip() + "\n"


def _translate(token: tokenize.TokenInfo, phrases: Mapping[str, str]) -> str:
    def replace(words: re.Match[str]) -> str:
        if words[0] not in phrases:
            return words[0]
        new = " ".join(phrases[words[0]].splitlines())
        if token.type == tokenize.STRING:  # A quote in the translation must not end the string.
            return new.replace("\\", "\\\\").replace(token.string[-1], "\\" + token.string[-1])
        return new

    return _WORDS.sub(replace, token.string)


def _functions(body: list[ast.stmt]) -> Iterator[_Function]:
    """Those at the top level, and the methods of classes."""
    for node in body:
        if isinstance(node, _Function):
            yield node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body)


@lru_cache(maxsize=4)  # A tree is large, and is wanted only a few times running.
def _parsed(solution: Solution) -> ast.Module:
    with blaming(solution.path):
        return ast.parse(solution.answer, solution.path)


def _is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"
