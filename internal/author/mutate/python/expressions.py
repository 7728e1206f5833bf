"""Changes operators, constants, names, indexes and calls."""

from __future__ import annotations

import ast

from edits import Editor

# The operators that a programmer might write by mistake for each one.
OTHER_OPERATORS: dict[type[ast.AST], list[str]] = {
    ast.Add: ["-"], ast.Sub: ["+"], ast.Mult: ["//", "+"], ast.Div: ["*", "//"], ast.FloorDiv: ["*", "/"],
    ast.Mod: ["//"], ast.Pow: ["*"],
    ast.BitAnd: ["|"], ast.BitXor: ["|"], ast.BitOr: ["&"], ast.LShift: [">>"], ast.RShift: ["<<"],
    ast.And: ["or"], ast.Or: ["and"],
    ast.Lt: ["<=", ">"], ast.LtE: ["<", ">="], ast.Gt: [">=", "<"], ast.GtE: [">", "<="],
    ast.Eq: ["!="], ast.NotEq: ["=="], ast.Is: ["is not"], ast.IsNot: ["is"], ast.In: ["not in"], ast.NotIn: ["in"],
}

OPPOSITE_FUNCTIONS = [("min", "max"), ("any", "all"), ("floor", "ceil"), ("bisect_left", "bisect_right")]
OPPOSITE_FIELDS = [("left", "right")]
# Each of these gives something much like its argument, so it is easily forgotten.
FORGETTABLE_CALLS = {"list", "set", "dict", "sorted", "reversed", "abs", "copy", "deepcopy"}


def mutate(editor: Editor, node: ast.expr) -> None:
    if isinstance(node, ast.UnaryOp):
        mutate_unary(editor, node)
    elif isinstance(node, ast.BinOp):
        mutate_binary(editor, node)
    elif isinstance(node, ast.BoolOp):
        mutate_logic(editor, node)
    elif isinstance(node, ast.Compare):
        for left, operator, right in zip([node.left] + node.comparators, node.ops, node.comparators):
            swap_operator(editor, left, operator, right)
    elif isinstance(node, ast.IfExp):
        mutate_condition(editor, node.test)
    elif isinstance(node, ast.Constant):
        mutate_constant(editor, node)
    elif isinstance(node, ast.JoinedStr):
        lengthen_string(editor, node)
    elif isinstance(node, ast.Subscript):
        mutate_subscript(editor, node)
    elif isinstance(node, ast.Attribute):
        swap_name(editor, node, OPPOSITE_FIELDS)
    elif isinstance(node, ast.Call):
        mutate_call(editor, node)


def name_of(node: ast.AST) -> str:
    """Returns the last word of a name such as math.floor, and "" for any other node."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def is_sequence(node: ast.expr) -> bool:
    """Reports whether something is plainly a text or a list, for which arithmetic would be an error."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, (str, bytes))
    if isinstance(node, ast.BinOp):
        return is_sequence(node.left) or is_sequence(node.right)
    if isinstance(node, ast.Call):
        return name_of(node.func) in ("str", "list", "tuple", "sorted", "join", "format")
    if isinstance(node, ast.Subscript):
        return isinstance(node.slice, ast.Slice)
    return isinstance(node, (ast.JoinedStr, ast.List, ast.ListComp, ast.Tuple))


def swap_operator(editor: Editor, left: ast.expr, operator: ast.AST, right: ast.expr) -> tuple[int, int]:
    """Puts each likely mistake in the place of an operator, and returns that place."""
    start, end = editor.operator(editor.end(left), editor.start(right))
    for other in OTHER_OPERATORS.get(type(operator), []):
        editor.edit("operator", start, end, other)
    return start, end


def mutate_unary(editor: Editor, node: ast.UnaryOp) -> None:
    if not isinstance(node.op, ast.UAdd):
        start, end = editor.operator(editor.start(node), editor.start(node.operand))
        editor.edit("operator", start, editor.after_spaces(end), "")


def mutate_binary(editor: Editor, node: ast.BinOp) -> None:
    if not is_sequence(node):
        start, _ = swap_operator(editor, node.left, node.op, node.right)
        if isinstance(node.op, ast.Mod):
            editor.drop_end("operator", start, node)
    elif isinstance(node.op, ast.Add) and node.lineno == node.end_lineno:
        start, end = editor.operator(editor.end(node.left), editor.start(node.right))
        left = editor.between(editor.start(node), start).strip()
        right = editor.between(end, editor.end(node)).strip()
        editor.replace("operator", node, f"{right} + {left}")


def mutate_logic(editor: Editor, node: ast.BoolOp) -> None:
    """Swaps and with or, and leaves out each operand in turn."""
    start = editor.start(node)
    for left, right in zip(node.values, node.values[1:]):
        operator_start, operator_end = swap_operator(editor, left, node.op, right)
        next_start = editor.after_spaces(operator_end)
        editor.edit("condition", start, next_start, "")
        start = next_start
    editor.drop_end("condition", operator_start, node)


def mutate_condition(editor: Editor, test: ast.expr) -> None:
    force(editor, test, True)
    force(editor, test, False)
    is_negation = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
    is_order = isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))
    # Dropping the not, or the other operator, negates the rest.
    if is_order or not is_negation and not isinstance(test, ast.Compare):
        editor.replace("condition", test, f"not ({editor.text(test)})")


def force(editor: Editor, test: ast.expr, to: bool) -> None:
    # The brackets keep it apart from a keyword, as in if-x.
    editor.replace("condition", test, str(to), f"({to})")


def mutate_constant(editor: Editor, node: ast.Constant) -> None:
    constant = node.value
    others: list[object] = []
    if isinstance(constant, bool):
        others = [not constant]
    elif isinstance(constant, int):
        others = [constant + 1, constant - 1]
    elif isinstance(constant, float):
        others = [constant * 2, constant / 2] if constant else [1.0, -1.0]
    elif isinstance(constant, str):
        lengthen_string(editor, node)
        quote = editor.text(node)[-1]
        others = [quote * 2] if constant else []
    for other in others:
        editor.replace("constant", node, str(other))


def lengthen_string(editor: Editor, node: ast.expr) -> None:
    written = editor.text(node)
    closing = written[-1] * 3
    quotes = 3 if written.endswith(closing) and written.count(closing) > 1 else 1
    inside = editor.end(node) - quotes
    editor.edit("constant", inside, inside, "x")


def shift(editor: Editor, node: ast.expr, *steps: str) -> None:
    """Moves a number by one, unless changing a constant in it does the same."""
    last = node
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        last = node.right
    if isinstance(last, ast.UnaryOp):
        last = last.operand
    if isinstance(last, (ast.Constant, ast.Starred)) or is_sequence(node):
        return
    for step in steps:
        editor.replace("bound", node, f"{editor.text(node)} {step}")


def mutate_subscript(editor: Editor, node: ast.Subscript) -> None:
    index: ast.AST = node.slice
    if type(index).__name__ == "Index":  # Python 3.8 wraps a plain index
        index = next(ast.iter_child_nodes(index))
    if not isinstance(index, ast.Slice):
        if isinstance(index, ast.expr):
            shift(editor, index, "+ 1", "- 1")
        return
    bracket, _ = editor.operator(editor.end(node.value), editor.end(node))
    closing = editor.end(node) - 1
    if index.lower:
        shift(editor, index.lower, "+ 1", "- 1")
    else:
        editor.edit("bound", bracket + 1, bracket + 1, "1")
    if index.upper:
        shift(editor, index.upper, "+ 1", "- 1")
    elif not index.step:
        editor.edit("bound", closing, closing, "-1")
    if not (index.lower or index.upper or index.step):
        editor.drop_end("dropped", bracket, node)


def swap_name(editor: Editor, node: ast.expr, opposites: list[tuple[str, str]]) -> None:
    name = name_of(node)
    for pair in opposites:
        if name in pair:
            other = pair[1 - pair.index(name)]
            editor.edit("opposite", editor.end(node) - len(name), editor.end(node), other)


def mutate_call(editor: Editor, node: ast.Call) -> None:
    swap_name(editor, node.func, OPPOSITE_FUNCTIONS)
    name = name_of(node.func)
    if name == "range":
        for argument in node.args[:2]:
            shift(editor, argument, "+ 1", "- 1")
    elif name == "copy" and isinstance(node.func, ast.Attribute) and not node.args:
        forget_call(editor, node, node.func.value)
    elif name in FORGETTABLE_CALLS and len(node.args) == 1:
        forget_call(editor, node, node.args[0])


def forget_call(editor: Editor, call: ast.Call, subject: ast.expr) -> None:
    written = editor.text(subject)
    if isinstance(subject, (ast.Name, ast.Attribute, ast.Subscript, ast.Call)):
        editor.replace("dropped", call, written, f"({written})")
    elif isinstance(subject, ast.BinOp):
        editor.replace("dropped", call, f"({written})")
