"""Takes the docstrings out of the instructor's copy of a student's file, without running it."""

from __future__ import annotations

import ast
import json
import os
from typing import Iterator

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


def docstrings_within(node: ast.AST, prefix: str) -> Iterator[tuple[str, str]]:
    """Looks where doctest does: in classes, and not in functions."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, DEFINITIONS):
            yield from docstrings_within(child, prefix)
            continue
        docstring = ast.get_docstring(child, clean=False)
        if docstring:
            yield prefix + child.name, docstring
        if isinstance(child, ast.ClassDef):
            yield from docstrings_within(child, prefix + child.name + ".")


def find_docstrings(path: str) -> list[tuple[str, str]]:
    """Returns each docstring with the name of its owner, in doctest's order. The module's name is empty."""
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    found = dict(docstrings_within(tree, ""))
    found[""] = ast.get_docstring(tree, clean=False) or ""
    return sorted(found.items())


def replace_copies(program: str) -> None:
    """Writes over each copy, since it may hold the answer, which a submission must not be able to read."""
    for folder, _, names in os.walk(os.path.join(program, "docstrings")):
        target = os.path.join("out", os.path.relpath(folder, program))
        os.makedirs(target, exist_ok=True)
        for name in names:
            with open(os.path.join(target, name), "w", encoding="utf-8") as file:
                json.dump(find_docstrings(os.path.join(folder, name)), file)
