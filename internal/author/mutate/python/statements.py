"""Changes assignments, branches, loops and jumps, and leaves statements out."""

from __future__ import annotations

import ast

import expressions
from edits import Editor

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def mutate(editor: Editor, node: ast.AST, parents: list[ast.AST]) -> None:
    if isinstance(node, ast.AugAssign):
        mutate_assignment(editor, node)
    elif isinstance(node, ast.If):
        expressions.mutate_condition(editor, node.test)
    elif isinstance(node, ast.While):
        mutate_while(editor, node)
    elif isinstance(node, ast.For):
        skip_an_end(editor, node.iter)
    elif isinstance(node, ast.comprehension):
        skip_an_end(editor, node.iter)
        for test in node.ifs:
            expressions.mutate_condition(editor, test)
    elif isinstance(node, ast.Break):
        editor.replace("opposite", node, "continue")
    elif isinstance(node, ast.Continue):
        editor.replace("opposite", node, "break")
    if isinstance(node, ast.stmt) and can_be_dropped(node, parents):
        drop(editor, node, parents[-1])


def mutate_assignment(editor: Editor, node: ast.AugAssign) -> None:
    start, end = editor.operator(editor.end(node.target), editor.start(node.value))
    editor.edit("operator", start, end, "=")
    if not expressions.is_sequence(node.value):
        for other in expressions.OTHER_OPERATORS.get(type(node.op), []):
            editor.edit("operator", start, end, other + "=")


def mutate_while(editor: Editor, node: ast.While) -> None:
    """A loop is never forced to go on, since that tells nothing of the cases."""
    test = node.test
    if not isinstance(test, ast.Constant):
        expressions.force(editor, test, False)
    if not isinstance(test, ast.Compare):
        return
    # The step the other way is the change between < and <=.
    if isinstance(test.ops[-1], (ast.Lt, ast.GtE)):
        expressions.shift(editor, test.comparators[-1], "- 1")
    elif isinstance(test.ops[-1], (ast.LtE, ast.Gt)):
        expressions.shift(editor, test.comparators[-1], "+ 1")


def skip_an_end(editor: Editor, items: ast.expr) -> None:
    """Leaves out a loop's first item, and then its last. A set or a dict can be sliced only as a list."""
    if isinstance(items, (ast.Name, ast.Attribute)):
        editor.replace("bound", items, f"list({editor.text(items)})[1:]")
        editor.replace("bound", items, f"list({editor.text(items)})[:-1]")


def can_be_dropped(node: ast.stmt, parents: list[ast.AST]) -> bool:
    """Without a first assignment or a last return, any case at all would fail."""
    scope = next(parent for parent in reversed(parents) if isinstance(parent, (*FUNCTIONS, ast.ClassDef, ast.Module)))
    if isinstance(node, ast.Assign):
        return not defines_something(node, scope)
    if isinstance(node, ast.Return):
        return not ends_function(node, parents)
    return isinstance(node, (ast.AugAssign, ast.Expr, ast.Raise, ast.Delete, ast.Break, ast.Continue))


def defines_something(assignment: ast.Assign, scope: ast.AST) -> bool:
    known = set()
    for node in ast.walk(scope):
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            known.update(node.names)
        elif isinstance(node, ast.arg):
            known.add(node.arg)
        elif isinstance(node, ast.expr) and node.lineno < assignment.lineno:
            known.add(assigned_name(node, scope))
    assigned = {assigned_name(node, scope) for node in ast.walk(assignment)}
    return bool(assigned - known - {""})


def assigned_name(node: ast.AST, scope: ast.AST) -> str:
    """Names the variable that a node sets, or the attribute if this is a constructor. It is "" for any other node."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    in_constructor = isinstance(scope, FUNCTIONS) and scope.name == "__init__"
    if in_constructor and isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        return "." + node.attr
    return ""


def block_of(node: ast.AST, parent: ast.AST) -> list[ast.AST]:
    return next(held for _, held in ast.iter_fields(parent) if isinstance(held, list) and node in held)


def ends_function(node: ast.AST, parents: list[ast.AST]) -> bool:
    for parent in reversed(parents):
        if isinstance(parent, (ast.For, ast.While)) or block_of(node, parent)[-1] is not node:
            return False
        if isinstance(parent, FUNCTIONS):
            break
        node = parent
    return True


def drop(editor: Editor, node: ast.stmt, parent: ast.AST) -> None:
    is_alone = len(block_of(node, parent)) == 1
    if is_alone and isinstance(parent, ast.If) and not parent.orelse:
        return  # forcing the condition to False does the same
    editor.replace("dropped", node, "pass" if is_alone else "", "pass")
