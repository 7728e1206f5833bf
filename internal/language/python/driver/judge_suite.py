"""Runs one suite with its runner, and reports each test to the judge.

suite.json, beside this file, describes the suite: see suite.go.
"""

from __future__ import annotations

import gc
import io
import json
import os
import site
import sys
import warnings
from importlib import import_module
from types import ModuleType

from judge_suite_events import Reporter
from judge_suite_guard import RunnerGuard, protect_imports
from judge_suite_layout import Layout

PROGRAM = os.path.dirname(os.path.abspath(__file__))


def leave_modules() -> None:
    """Takes the driver out of sight. A process that multiprocessing starts then does not run it again."""
    sys.path[:] = [folder for folder in sys.path if folder != PROGRAM]
    for name in [name for name in sys.modules if name.startswith("judge_")]:
        del sys.modules[name]
    sys.modules["__main__"] = ModuleType("__main__")


def check_syntax(path: str, reporter: Reporter) -> None:
    """Fails every test for a syntax error, even one that would run the file as a program, or never import it."""
    with open(path, "rb") as file:
        source = file.read()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        reporter.end("", {**reporter.describe_import(error), "outcome": "syntax error"})
        reporter.leave(0)


def main() -> None:
    with open(os.path.join(PROGRAM, "suite.json"), encoding="utf-8") as description:
        layout = Layout(os.getcwd(), PROGRAM, **json.load(description))
    # The runner's modules hold no garbage, so looking for any among them is time lost.
    gc.disable()
    runner = import_module("judge_" + layout.runner)
    gc.freeze()
    gc.enable()
    reporter = Reporter(layout, RunnerGuard(layout))
    # In a folder, a file with a syntax error costs only the tests that import it.
    if len(layout.submitted) == 1:
        check_syntax(os.path.join(layout.work, layout.submitted[0]), reporter)
    site.setquit()
    # What a test has printed must survive if the test is stopped.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    leave_modules()
    protect_imports(layout)
    sys.argv = [layout.runner]
    runner.run(layout, reporter)
    # Threads and exit handlers that the submission has left are of no more interest.
    reporter.leave(0)


main()
