"""Runs one suite with its runner, and reports each test to the judge.

suite.json, beside this file, describes the suite: see suite.go.
"""

from __future__ import annotations

import io
import json
import os
import site
import sys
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


def main() -> None:
    with open(os.path.join(PROGRAM, "suite.json"), encoding="utf-8") as description:
        layout = Layout(os.getcwd(), PROGRAM, **json.load(description))
    runner = import_module("judge_" + layout.runner)
    reporter = Reporter(layout, RunnerGuard(layout))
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
