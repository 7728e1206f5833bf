"""Tells which side of a failed comparison was expected. Neither unittest nor pytest has a rule for their order."""

from __future__ import annotations

import ast
import os
import re
import sys
import unittest.case
from types import FrameType, FunctionType, ModuleType

from judge_suite_layout import Layout

EXPECTED_WORDS = re.compile(r"expect|want|correct|(^|_)exp($|_)", re.IGNORECASE)
GOT_WORDS = re.compile(r"actual|result|(^|_)(got|res)($|_)", re.IGNORECASE)
# The methods of unittest that compare their first two arguments for equality.
EQUALITIES = re.compile(r"assert(Is|(Almost|Count|Dict|List|MultiLine|Sequence|Set|Tuple)?Equals?)")
CONSTANTS = {"assertTrue": "True", "assertFalse": "False", "assertIsNone": "None"}
# unittest puts this before the instructor's message, to which it adds nothing.
TRUISM = re.compile(r"^(False is not true|True is not false) : ")
MAX_SIDE = 3000
LEAD = 200


def compared_by_unittest(
    statement: ast.stmt | None, frame: FrameType, method: FrameType, layout: Layout
) -> dict[str, str]:
    """Returns the two sides of a call such as self.assertEqual(f(1), 2), from the frame of that method."""
    name = method.f_code.co_name
    call = statement.value if isinstance(statement, ast.Expr) else None
    if method.f_globals is not vars(unittest.case) or not isinstance(call, ast.Call):
        return {}
    values = [method.f_locals.get(parameter) for parameter in method.f_code.co_varnames[1:3]]
    has_message = len(call.args) > (1 if name in CONSTANTS else 2) or any(k.arg == "msg" for k in call.keywords)
    own_message = str(method.f_locals.get("msg") or "")
    if name in ("assertTrue", "assertFalse") and has_message and isinstance(values[0], bool):
        return {"message": TRUISM.sub("", own_message)}
    sides = {}
    if name in CONSTANTS:
        sides = {"expected": CONSTANTS[name], "got": show(values[0])}
    elif EQUALITIES.fullmatch(name) and len(call.args) >= 2:
        sides = name_sides((call.args[0], call.args[1]), (values[0], values[1]), frame, layout)
    # The usual message only repeats the two sides, unless they need not be exactly equal.
    if sides and not has_message and "Almost" not in name and "Count" not in name:
        sides["message"] = ""
    elif sides and has_message and name == "assertEqual":
        sides["message"] = own_message
    return sides


def name_sides(
    sources: tuple[ast.expr, ast.expr], values: tuple[object, object], frame: FrameType, layout: Layout
) -> dict[str, str]:
    """Returns the fields expected and got, or nothing if the source does not tell which is which."""
    left, right = (likelihood_of_expected(source, frame, layout) for source in sources)
    if left == right:
        return {}
    expected, got = values if left > right else reversed(values)
    return clip_sides(show(expected), show(got))


def likelihood_of_expected(source: ast.expr, frame: FrameType, layout: Layout) -> int:
    nodes = list(ast.walk(source))
    names = [node.id for node in nodes if isinstance(node, ast.Name)]
    words = names + [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    if not names or "approx" in words:
        return 3
    # The words within a call are about its arguments, and not about its value.
    is_call = isinstance(source, ast.Call)
    uses_submission = any(is_submitted(frame.f_locals.get(name, frame.f_globals.get(name)), layout) for name in names)
    if any(map(EXPECTED_WORDS.search, words)) and not (is_call and uses_submission):
        return 2
    if any(map(GOT_WORDS.search, words)) and not is_call:
        return -2
    if isinstance(source, ast.Call) and is_plain_construction(source, frame):
        return 0
    return -1 if uses_submission else 0


def is_plain_construction(call: ast.Call, frame: FrameType) -> bool:
    """Says whether a call such as Fraction(1, 2) only writes down a value."""
    has_names = any(isinstance(node, ast.Name) for argument in call.args for node in ast.walk(argument))
    return isinstance(call.func, ast.Name) and isinstance(frame.f_globals.get(call.func.id), type) and not has_names


def is_submitted(value: object, layout: Layout) -> bool:
    """Says whether a value is a module, function or class of the submission, or an object of such a class."""
    if not isinstance(value, ModuleType):
        owner = value if isinstance(value, (type, FunctionType)) else type(value)
        value = sys.modules.get(owner.__module__)
    return layout.is_submitted(getattr(value, "__file__", None) or "")


def show(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return f"<{type(value).__name__} object>"


def clip_sides(expected: str, got: str) -> dict[str, str]:
    """Keeps of two long texts the part in which they first differ."""
    start = 0
    if max(len(expected), len(got)) > MAX_SIDE:
        start = max(0, len(os.path.commonprefix([expected, got])) - LEAD)
    end = start + MAX_SIDE

    def part(text: str) -> str:
        return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")

    return {"expected": part(expected), "got": part(got)}
