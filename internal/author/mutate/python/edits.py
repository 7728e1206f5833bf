"""Finds places in a file's text, and collects changes to it. Offsets count bytes of UTF-8, as those of ast do."""

from __future__ import annotations

import ast
import re
from typing import Union

Placed = Union[ast.expr, ast.stmt]

# Between two operands there is nothing but comments, brackets, line joins and the words of the operator.
COMMENT_OR_WORD = re.compile(rb"#[^\n]*|([^\s()\\#]+)")


class Editor:
    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.source = source.encode()
        self.line_starts = [0] + [match.end() for match in re.finditer(b"\n", self.source)]
        self.edits: list[dict[str, object]] = []

    def start(self, node: Placed) -> int:
        return self.line_starts[node.lineno - 1] + node.col_offset

    def end(self, node: Placed) -> int:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return self.line_starts[node.end_lineno - 1] + node.end_col_offset

    def between(self, start: int, end: int) -> str:
        return self.source[start:end].decode()

    def text(self, node: Placed) -> str:
        return self.between(self.start(node), self.end(node))

    def operator(self, start: int, end: int) -> tuple[int, int]:
        """Returns the start and the end of the operator in a gap between operands."""
        words = [match for match in COMMENT_OR_WORD.finditer(self.source, start, end) if match.group(1)]
        return words[0].start(), words[-1].end()

    def edit(self, kind: str, start: int, end: int, shown: str, built: str | None = None) -> None:
        """Adds a change. Built is what runs, where that must differ from what the author is shown."""
        built = shown if built is None else built
        self.edits.append({"file": self.name, "kind": kind, "start": start, "end": end, "shown": shown, "built": built})

    def replace(self, kind: str, node: Placed, shown: str, built: str | None = None) -> None:
        self.edit(kind, self.start(node), self.end(node), shown, built)

    def drop_end(self, kind: str, start: int, node: Placed) -> None:
        """Removes the rest of a node from an offset on, with the spaces before that."""
        while self.source[start - 1 : start] == b" ":
            start -= 1
        self.edit(kind, start, self.end(node), "")

    def after_spaces(self, offset: int) -> int:
        """Returns where the next word or comment starts, be that on another line."""
        while self.source[offset] in b" \t\n\\":
            offset += 1
        return offset

    def knows_place(self, node: ast.expr) -> bool:
        """Before Python 3.12, an expression within an f-string may have a wrong place."""
        try:
            found = ast.parse(f"({self.text(node)})", mode="eval")
        except (SyntaxError, ValueError, IndexError):
            return False
        return ast.dump(found.body) == ast.dump(node)
