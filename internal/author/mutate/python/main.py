"""Lists the mutants of some Python files. It only parses them, and runs none of their code.

Standard input has {"files": {NAME: SOURCE}, "skip_main": BOOL}, and the output is a JSON list of edits.
"""

from __future__ import annotations

import ast
import json
import sys
from typing import Iterator

import expressions
import statements
from edits import Editor

# A change in these fields of a node makes no difference to a run.
IGNORED_FIELDS = {"annotation", "returns", "decorator_list", "bases", "type_params"}
TYPE_MAKERS = {"TypeVar", "NewType", "namedtuple", "NamedTuple", "TypedDict"}
TYPE_NAMES = {"list", "tuple", "dict", "set", "frozenset", "type", "deque"}


def children(editor: Editor, node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.JoinedStr):
        values = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        yield from filter(editor.knows_place, values)
        return
    for field, held in ast.iter_fields(node):
        if field in IGNORED_FIELDS or field == "test" and is_main_guard(node):
            continue
        items = held if isinstance(held, list) else [held]
        yield from (item for item in items if isinstance(item, ast.AST))


def is_main_guard(node: ast.AST) -> bool:
    if not isinstance(node, ast.If) or not isinstance(node.test, ast.Compare):
        return False
    return expressions.name_of(node.test.left) == "__name__"


def is_left_alone(node: ast.AST, parent: ast.AST, skip_main: bool) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)  # a docstring
    if isinstance(node, ast.Assign):
        return expressions.name_of(node.targets[0]) in ("__slots__", "__all__")
    if isinstance(node, ast.Call):
        return expressions.name_of(node.func) in TYPE_MAKERS
    if isinstance(node, ast.Subscript):
        # An alias such as Hand = Tuple[int, int]. A constant's name is all in capitals.
        name = expressions.name_of(node.value)
        is_type = name in TYPE_NAMES or name[:1].isupper() and not name.isupper()
        return is_type and isinstance(parent, ast.Assign) and node is parent.value
    if isinstance(node, ast.FunctionDef):
        return skip_main and node.name == "main" and isinstance(parent, ast.Module)
    if isinstance(node, ast.If):
        return expressions.name_of(node.test) == "TYPE_CHECKING" or skip_main and is_main_guard(node)
    return False


def visit(editor: Editor, path: list[ast.AST], skip_main: bool) -> None:
    """Collects the edits beneath the last node of a path from the module down."""
    for node in children(editor, path[-1]):
        if is_left_alone(node, path[-1], skip_main):
            continue
        if isinstance(node, ast.expr):
            expressions.mutate(editor, node)
        elif not is_main_guard(node):
            statements.mutate(editor, node, path)
        visit(editor, path + [node], skip_main)


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    edits = []
    for name, source in request["files"].items():
        editor = Editor(name, source)
        visit(editor, [ast.parse(source, name)], request["skip_main"])
        edits += editor.edits
    json.dump(edits, sys.stdout)


if __name__ == "__main__":
    main()
