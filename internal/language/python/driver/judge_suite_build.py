"""Checks a submission, and takes the docstrings out of the instructor's copies of the student's files.

The arguments are files of the submission. A syntax error in one of them is a compile error.
"""

from __future__ import annotations

import os
import sys
import warnings

PROGRAM = os.path.dirname(os.path.abspath(__file__))


def check_syntax(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    try:
        compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback

        sys.exit("".join(traceback.format_exception_only(type(error), error)))


def main(paths: list[str]) -> None:
    warnings.simplefilter("ignore")
    for path in paths:
        check_syntax(path)
    if os.path.isdir(os.path.join(PROGRAM, "docstrings")):
        from judge_suite_docstrings import replace_copies

        replace_copies(PROGRAM)


main(sys.argv[1:])
