"""Turns an exception into the fields of an event: the test's line, what it compared, and the student's frames."""

from __future__ import annotations

import ast
import linecache
import textwrap
import traceback
import unittest.case
from functools import lru_cache
from types import FrameType, SimpleNamespace
from typing import Dict, List, Tuple

from judge_suite_layout import Layout
from judge_suite_sides import compared_by_unittest, name_sides

# An Ending has the fields of a TestEvent that go with its end.
Ending = Dict[str, str]
# Frames has each frame with its line number, from the outermost.
Frames = List[Tuple[FrameType, int]]

PASSED: Ending = {"outcome": "passed"}
SKIPPED: Ending = {"outcome": "skipped"}
SHOWN_FRAMES = 20
SHOWN_BLOCK_LINES = 6


def skip_unittest_diffs() -> None:
    """The judge shows differences itself. Those of unittest can take minutes, and would turn WA into TLE."""
    setattr(unittest.case, "difflib", SimpleNamespace(ndiff=lambda first, second: []))


def describe(error: BaseException, layout: Layout, compared: tuple[object, object] | None) -> Ending:
    frames = list(traceback.walk_tb(error.__traceback__))
    # pytest.fail raises Failed, as pytest.raises does when nothing else is raised.
    is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    try:
        if is_assertion:
            return describe_assertion(error, frames, layout, compared)
        return describe_crash(error, frames, layout)
    except Exception:
        # A mock or the submission may have broken something that is needed here.
        return {"outcome": "failed" if is_assertion else "crashed", "message": type(error).__name__}


def describe_crash(error: BaseException, frames: Frames, layout: Layout) -> Ending:
    ending = {"outcome": "crashed", "trace": format_trace(error, layout)}
    in_tests = [(frame, line) for frame, line in frames if layout.is_test(frame.f_code.co_filename)]
    in_supplied = [(frame, line) for frame, line in frames if layout.is_supplied(frame.f_code.co_filename)]
    if in_supplied:
        frame, line = (in_tests or in_supplied)[-1]
        ending["check"] = statement_source(frame.f_code.co_filename, line)
    return ending


def describe_assertion(
    error: BaseException, frames: Frames, layout: Layout, compared: tuple[object, object] | None
) -> Ending:
    ending = {"outcome": "failed", "message": str(error).strip()}
    supplied = [i for i, (frame, _) in enumerate(frames) if layout.is_supplied(frame.f_code.co_filename)]
    if not supplied:
        return ending
    frame, line = frames[supplied[-1]]
    called = frames[supplied[-1] + 1 :]
    if called and called[0][0].f_code.co_name == "__exit__":
        line = line_of_with(frame.f_code.co_filename, line)
    ending["check"] = statement_source(frame.f_code.co_filename, line)
    if any(layout.is_submitted(inner.f_code.co_filename) for inner, _ in called):
        # The assertion is the student's own.
        return {"outcome": "failed", "check": ending["check"], "trace": format_trace(error, layout)}

    statement = find_statement(frame.f_code.co_filename, line)
    if called:
        ending.update(compared_by_unittest(statement, frame, called[0][0], layout))
    elif isinstance(statement, ast.Assert) and compared is not None:
        ending.update(compared_by_assert(statement, frame, compared, ending["message"], layout))
    return ending


def compared_by_assert(
    statement: ast.Assert, frame: FrameType, compared: tuple[object, object], message: str, layout: Layout
) -> Ending:
    """Returns the two sides of a statement such as assert f(1) == 2, which pytest has taken apart."""
    test = statement.test
    if not isinstance(test, ast.Compare) or len(test.ops) != 1 or not isinstance(test.ops[0], (ast.Eq, ast.Is)):
        return {}
    # pytest writes the instructor's own message, if there is one, and then the assertion with its values.
    own_message, found, _ = ("\n" + message).partition("\nassert ")
    sides = name_sides((test.left, test.comparators[0]), compared, frame, layout)
    if not found or not sides:
        return {}
    return {**sides, "message": own_message.strip()}


def format_trace(error: BaseException, layout: Layout) -> str:
    """Formats an exception with the submission's frames alone."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if layout.is_submitted(frame.f_code.co_filename)]
    lines = traceback.StackSummary.extract(iter(own[-SHOWN_FRAMES:])).format()
    if lines:
        lines.insert(0, "Traceback (most recent call last):\n")
    return "".join(lines + traceback.format_exception_only(type(error), error)).rstrip()


@lru_cache(maxsize=None)
def statements_of(path: str) -> list[ast.stmt]:
    """Returns the statements of a file. Each comes before those within it."""
    tree = ast.parse("".join(linecache.getlines(path)))
    statements: list[ast.stmt] = []
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.stmt):
            statements.append(node)
        # Large tables of test data are expressions, and hold no statements.
        pending += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
    return statements


def statements_around(path: str, line: int) -> list[ast.stmt]:
    return [node for node in statements_of(path) if node.lineno <= line <= (node.end_lineno or node.lineno)]


def find_statement(path: str, line: int) -> ast.stmt | None:
    """Returns the innermost statement on a line."""
    around = statements_around(path, line)
    return around[-1] if around else None


def line_of_with(path: str, line: int) -> int:
    """Returns the first line of the with around a line. Before 3.10, Python blames the last line of its body."""
    lines = [node.lineno for node in statements_around(path, line) if isinstance(node, ast.With)]
    return lines[-1] if lines else line


def statement_source(path: str, line: int) -> str:
    statement = find_statement(path, line)
    if statement is None:
        return linecache.getline(path, line).strip()
    first, last = statement.lineno, statement.end_lineno or line
    # The body of a short with says what should have raised. That of a loop says nothing.
    is_short_with = isinstance(statement, ast.With) and last - first < SHOWN_BLOCK_LINES
    if hasattr(statement, "body") and not is_short_with:
        first = last = line
    return textwrap.dedent("".join(linecache.getlines(path)[first - 1 : last])).strip()
