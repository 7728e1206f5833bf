"""Runs a suite with unittest, and hears of each test as its result object."""

from __future__ import annotations

import os
import sys
import unittest
from importlib import import_module
from itertools import groupby
from types import ModuleType
from typing import Any, Callable, Iterator, Tuple

from judge_suite_buffer import Buffer, needed_buffers
from judge_suite_events import Reporter
from judge_suite_failure import PASSED, SKIPPED, Ending, skip_unittest_diffs
from judge_suite_layout import Layout, module_name

NamedTest = Tuple[str, unittest.TestCase]


class Result(unittest.TestResult):
    """Keeps the first thing that goes wrong in a test, or in the fixtures of a class or module."""

    def __init__(self, reporter: Reporter, buffers: list[Buffer]) -> None:
        super().__init__()
        self._buffers = buffers
        self._reporter = reporter
        self._failure: Ending | None = None
        self._has_passed = False

    def failure_in(self, step: Callable[[], object]) -> Ending | None:
        self._failure = None
        for buffer in self._buffers:
            buffer.start_afresh()
        try:
            step()
        except BaseException as error:
            # unittest lets KeyboardInterrupt through, and from a fixture SystemExit too.
            self._note(self._reporter.describe(error))
        return self._failure

    def run_test(self, test: unittest.TestCase) -> Ending:
        self._has_passed = False
        failure = self.failure_in(lambda: test(self))
        return failure or (PASSED if self._has_passed else SKIPPED)

    def _note(self, ending: Ending) -> None:
        self._failure = self._failure or ending

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._has_passed = True

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self._note(self._reporter.describe(err[1]))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        # A class may have a failureException of its own.
        self._note({**self._reporter.describe(err[1]), "outcome": "failed"})

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is None or self._failure is not None:
            return
        ending = self._reporter.describe(err[1])
        label = subtest.id()[len(test.id()) :].strip()
        self._note({**ending, "message": f"In the subtest {label}\n{ending.get('message', '')}".strip()})

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self._note({"outcome": "skipped", "message": str(reason)})

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._note({"outcome": "skipped", "message": "The test is marked as expected to fail."})

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._note({"outcome": "failed", "message": "The test is marked as expected to fail, and passed."})


def flatten(tests: Any) -> Iterator[unittest.TestCase]:
    if isinstance(tests, unittest.BaseTestSuite):
        for inner in tests:
            yield from flatten(inner)
    else:
        yield tests


def open_folder(layout: Layout, folder: str) -> None:
    """Lets the files of a folder without __init__.py import one another, as they can under discover -s."""
    place = os.path.join(layout.work, folder)
    name = folder.replace("/", ".")
    if not folder or name in sys.modules or os.path.exists(os.path.join(place, "__init__.py")):
        return
    sys.path.insert(0, place)
    # Python would prefer any real package of that name, such as its own test.
    if "." not in name and not os.path.exists(place + ".py"):
        package = sys.modules[name] = ModuleType(name)
        package.__path__ = [place]


def load_tests(layout: Layout, path: str) -> list[unittest.TestCase]:
    """Imports a file as python -m unittest does from the work folder."""
    open_folder(layout, os.path.dirname(path))
    loader = unittest.TestLoader()
    tests = list(flatten(loader.loadTestsFromModule(import_module(module_name(path)))))
    if loader.errors:
        raise ImportError(str(loader.errors[0]).strip().splitlines()[-1])
    return tests


class FileRun:
    """Runs the tests of one file. It takes the steps of TestSuite.run one by one, to report between them."""

    def __init__(self, layout: Layout, reporter: Reporter, buffers: list[Buffer], path: str) -> None:
        self._layout = layout
        self._reporter = reporter
        self._path = path
        self._module = module_name(path)
        self._result = Result(reporter, buffers)
        self._fixtures: Any = unittest.TestSuite()

    def run(self) -> None:
        if self._module in self._reporter.skip:
            return
        self._reporter.start(self._module)
        try:
            tests = load_tests(self._layout, self._path)
        except unittest.SkipTest as error:
            self._reporter.end(self._module, {"outcome": "skipped", "message": str(error)})
            return
        except BaseException as error:
            self._reporter.end(self._module, self._reporter.describe_import(error))
            return
        if not tests:
            self._reporter.end(self._module, SKIPPED)  # or else the judge would take the file for a test
            return
        named = [(self._reporter.take_name(self._within_file(test.id())), test) for test in tests]
        left = [(name, test) for name, test in named if name not in self._reporter.skip]
        self._reporter.end(self._module, self._run_classes(left) or PASSED)

    def _within_file(self, name: str) -> str:
        """Puts this file's name before that of a test or class which comes from another file."""
        return name if name.startswith(self._module + ".") else f"{self._module}.{name}"

    def _run_classes(self, tests: list[NamedTest]) -> Ending | None:
        """Returns the failure of the module's own fixtures, if there is one."""
        result = self._result
        for kind, of_class in groupby(tests, lambda named: type(named[1])):
            group = self._within_file(f"{kind.__module__}.{kind.__qualname__}")
            if group in self._reporter.skip:
                continue
            members = list(of_class)
            failure = result.failure_in(lambda: self._fixtures._handleModuleFixture(members[0][1], result))
            if failure:
                return failure
            self._run_class(group, members)
        return result.failure_in(lambda: self._fixtures._handleModuleTearDown(result))

    def _run_class(self, group: str, members: list[NamedTest]) -> None:
        result = self._result
        first = members[0][1]
        self._reporter.start(group, self._module)
        failure = result.failure_in(lambda: self._fixtures._handleClassSetUp(first, result))
        setattr(result, "_previousTestClass", type(first))
        if not failure:
            for name, test in members:
                self._reporter.start(name, group)
                self._reporter.end(name, result.run_test(test))
            failure = result.failure_in(lambda: self._fixtures._tearDownPreviousClass(None, result))
        self._reporter.end(group, failure or PASSED)


def run(layout: Layout, reporter: Reporter) -> None:
    skip_unittest_diffs()
    buffers = needed_buffers(layout)
    for path in layout.tests:
        FileRun(layout, reporter, buffers, path).run()
