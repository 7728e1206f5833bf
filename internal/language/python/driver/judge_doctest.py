"""Runs a suite with doctest. Each docstring is a test, and so is each file of text."""

from __future__ import annotations

import doctest
import json
import os
import re
from importlib import import_module
from typing import Any

from judge_suite_events import Reporter
from judge_suite_failure import PASSED, SKIPPED, Ending
from judge_suite_layout import Layout, module_name
from judge_suite_sides import clip_sides

IMPORT = re.compile(r"(import|from)\s")
NOTHING = "(nothing)"


class Runner(doctest.DocTestRunner):
    """Keeps the first example that fails, and prints nothing."""

    def __init__(self, reporter: Reporter) -> None:
        super().__init__(verbose=False, optionflags=doctest.FAIL_FAST)
        self._reporter = reporter
        self._failure: Ending | None = None
        self._passes = 0

    def run_test(self, test: doctest.DocTest) -> Ending:
        self._failure, self._passes = None, 0
        try:
            self.run(test)
        except BaseException as error:
            return self._reporter.describe(error)  # doctest lets KeyboardInterrupt through
        return self._failure or (PASSED if self._passes else SKIPPED)

    def report_success(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        self._passes += 1

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        sides = clip_sides(without_frames(example.want) or NOTHING, without_frames(got) or NOTHING)
        self._failure = self._failure or {"outcome": "failed", "check": show_example(example), **sides}

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        if IMPORT.match(example.source):
            ending = self._reporter.describe_import(exc_info[1])
        else:
            ending = {**self._reporter.describe(exc_info[1]), "check": show_example(example)}
        self._failure = self._failure or ending


def show_example(example: doctest.Example) -> str:
    return ">>> " + example.source.rstrip("\n").replace("\n", "\n... ")


def without_frames(output: str) -> str:
    """Leaves out the frames of a traceback, which doctest does not compare either."""
    return re.sub(r"(?m)^(Traceback \(most recent call last\):\n)(?:[ .].*\n)*", r"\1  ...\n", output).rstrip("\n")


def parse(text: str, name: str, path: str) -> doctest.DocTest:
    return doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, name, path, 0)


def read(folder: str, path: str) -> str:
    with open(os.path.join(folder, path), encoding="utf-8") as file:
        return file.read()


def find_in_copy(layout: Layout, reporter: Reporter, path: str) -> list[doctest.DocTest]:
    """Gives the instructor's docstrings, which the build has taken out of their file, the student's module."""
    name = module_name(path)
    docstrings = json.loads(read(layout.program, "docstrings/" + path))
    tests = [parse(docstring, f"{name}.{owner}" if owner else name, path) for owner, docstring in docstrings]
    try:
        if path not in layout.submitted:
            raise ImportError(f"the submission has no file {path}")
        module = import_module(name)
    except BaseException as error:
        ending = reporter.describe_import(error)
        for test in tests:
            if test.examples:
                reporter.end(test.name, ending)
        return []
    for test in tests:
        test.globs = dict(vars(module))
    return tests


def find_in_module(reporter: Reporter, path: str) -> list[doctest.DocTest]:
    try:
        return doctest.DocTestFinder().find(import_module(module_name(path)))
    except BaseException as error:
        reporter.end(module_name(path), reporter.describe_import(error))
        return []


def find_tests(layout: Layout, reporter: Reporter, path: str) -> list[doctest.DocTest]:
    if path in layout.copies:
        return find_in_copy(layout, reporter, path)
    if path.endswith(".py"):
        return find_in_module(reporter, path)
    return [parse(read(layout.work, path), path, path)]


def run(layout: Layout, reporter: Reporter) -> None:
    runner = Runner(reporter)
    for path in layout.tests:
        for test in find_tests(layout, reporter, path):
            name = reporter.take_name(test.name)
            # There are no groups: shapes.Box is the docstring of a class, and shapes.Box.area is no part of that.
            if test.examples and name not in reporter.skip:
                reporter.start(name)
                reporter.end(name, runner.run_test(test))
