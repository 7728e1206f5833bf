"""Runs a suite with pytest, and hears of each test as a plugin."""

# Older versions of pytest have no types for their hooks.
# mypy: allow-untyped-decorators

from __future__ import annotations

import io
import os
import re
import sys
from fnmatch import fnmatch
from typing import Any, Generator, NoReturn

import pytest
from _pytest.reports import CollectReport  # pytest 6 does not export it

from judge_suite_events import Reporter
from judge_suite_failure import PASSED, SKIPPED, Ending, skip_unittest_diffs
from judge_suite_layout import Layout

Wrapper = Generator[None, Any, None]

OLDEST_PYTEST = 6
# A line of an assertion's explanation that only names one of pytest's own objects, such as capsys.
RUNNER_OBJECT = re.compile(r"\n *\+ +where .* = <_pytest\..*")
BAD_USAGE = "pytest refuses the suite's settings. If an option belongs to a plugin, name that plugin under packages."
# These come after the suite's own addopts, and so take their place.
OPTIONS = [
    # The judge takes what a test prints, and keeps it within the limit.
    "--capture=no",
    "--maxfail=0",
    "--continue-on-collection-errors",
    # Nobody reads pytest's own report, so it gets the cheapest one.
    "--tb=native",
    "--no-header",
    "--no-summary",
    "-pno:faulthandler",
]


def root_cause(error: BaseException) -> BaseException:
    """Takes off what pytest wraps around the failure of an import."""
    if type(error).__name__ in ("CollectError", "ConftestImportFailure"):
        return error.__cause__ or error
    return error


class Plugin:
    """Reports each test. Its fixtures, of whatever scope, are set up and torn down within it."""

    def __init__(self, layout: Layout, reporter: Reporter) -> None:
        self._layout = layout
        self._reporter = reporter
        self._names: dict[object, str] = {}
        self._files_without_tests: set[str] = set()
        self._failure: Ending | None = None
        self._has_passed = False
        self._compared: tuple[object, object] | None = None

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_load_initial_conftests(self) -> Wrapper:
        outcome = yield
        if outcome.excinfo is not None:
            self._reporter.end("", self._reporter.describe_import(root_cause(outcome.excinfo[1])))
            self._reporter.leave(0)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: Any) -> None:
        config = session.config
        config.get_terminal_writer()._file = io.StringIO()
        # The suite's settings may have other names for files of tests.
        patterns = config.getini("python_files")
        for path in self._layout.supplied:
            is_named = any(fnmatch(os.path.basename(path), pattern) for pattern in patterns)
            if is_named and path.endswith(".py") and path not in self._layout.tests:
                self._layout.tests.append(path)
        wanted = [path for path in self._layout.tests if path not in self._reporter.skip]
        if not wanted:
            self._reporter.leave(0)
        config.args[:] = [os.path.join(self._layout.work, path) for path in wanted]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Wrapper:
        # The judge times the import of each file apart, so that a file that fails costs only its own tests.
        is_file = isinstance(collector, pytest.Module) and collector.nodeid in self._layout.tests
        if is_file:
            self._reporter.start(collector.nodeid)
        outcome = yield
        if outcome.excinfo is None:
            caught = outcome.get_result().call.excinfo
            error = caught.value if caught else None
        else:
            # An exit would end the whole session.
            error = outcome.excinfo[1]
            outcome.force_result(CollectReport(collector.nodeid, "failed", "exit", []))
        group = "" if collector.nodeid == "." else collector.nodeid
        if error is not None and outcome.get_result().skipped:
            self._reporter.end(group, {"outcome": "skipped", "message": str(error)})
        elif error is not None:
            self._reporter.end(group, self._reporter.describe_import(root_cause(error)))
        elif is_file:
            self._files_without_tests.add(collector.nodeid)
            self._reporter.end(collector.nodeid, PASSED)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> Wrapper:
        yield
        self._names = {item: self._reporter.take_name(item.nodeid) for item in items}
        items[:] = [item for item in items if self._names[item] not in self._reporter.skip]

    @pytest.hookimpl(tryfirst=True)
    def pytest_internalerror(self, excinfo: Any) -> None:
        self._reporter.end("", self._reporter.describe(excinfo.value))
        self._reporter.leave(0)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtestloop(self) -> Wrapper:
        outcome = yield
        if outcome.excinfo is None:
            self.finish()  # what follows is only pytest's own report and tidying

    def finish(self) -> NoReturn:
        # The judge would take a file of which no test has run for a test that has passed.
        for path in sorted(self._files_without_tests):
            self._reporter.end(path, SKIPPED)
        self._reporter.leave(0)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Wrapper:
        self._failure, self._has_passed, self._compared = None, False, None
        path = item.nodeid.partition("::")[0]
        self._files_without_tests.discard(path)
        self._reporter.start(self._names[item], path)
        outcome = yield
        if outcome.excinfo is not None:
            # KeyboardInterrupt and pytest.exit end the session. The judge starts another for the remaining tests.
            ending = self._reporter.describe(outcome.excinfo[1])
            self._reporter.leave(1, ending.get("trace", "") + "\n")
        self._reporter.end(self._names[item], self._failure or (PASSED if self._has_passed else SKIPPED))

    @pytest.hookimpl(tryfirst=True)
    def pytest_assertrepr_compare(self, left: object, right: object) -> None:
        self._compared = left, right

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Wrapper:
        """Hears of the set-up, the call and the tear-down, and in pytest 9 of each subtest too."""
        outcome = yield
        if outcome.excinfo is not None:
            return
        report = outcome.get_result()
        if report.passed:
            self._has_passed = self._has_passed or call.when == "call"
        elif self._failure is None:
            self._failure = self._describe(report, call)

    def _describe(self, report: Any, call: Any) -> Ending:
        if call.excinfo is None:
            return {"outcome": "skipped" if report.skipped else "failed", "message": str(report.longrepr)}
        error = call.excinfo.value
        ending = self._reporter.describe(error, self._compared)
        if report.skipped:
            return {"outcome": "skipped", "message": str(error)}
        if isinstance(error, pytest.fail.Exception) and self._is_timeout(str(error)):
            return {**ending, "outcome": "timed out"}
        return {**ending, "message": RUNNER_OBJECT.sub("", ending.get("message", ""))}

    def _is_timeout(self, message: str) -> bool:
        return "pytest_timeout" in self._layout.packages and message.startswith("Timeout ")


def plugin_options(packages: list[str]) -> list[str]:
    """Loads the plugins that come with the problem's packages. Any others would differ from machine to machine."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    if not packages:
        return []
    from importlib.metadata import distributions

    entries = [entry for found in distributions() for entry in found.entry_points if entry.group == "pytest11"]
    named = [entry for entry in entries if entry.value.partition(":")[0].partition(".")[0] in packages]
    return sorted({"-p" + entry.name for entry in named})


def run(layout: Layout, reporter: Reporter) -> None:
    if int(pytest.__version__.partition(".")[0]) < OLDEST_PYTEST:
        sys.exit(f"pytest {pytest.__version__} is too old. Install version {OLDEST_PYTEST} or later.")
    skip_unittest_diffs()
    # pytest's own differences can be as slow as those of unittest.
    setattr(sys.modules["_pytest.assertion.util"], "assertrepr_compare", lambda *args, **keywords: [])
    # No settings and no conftest.py may come from above the work folder.
    folders = ["--rootdir", layout.work, "--confcutdir", layout.work]
    settings = [] if layout.has_settings else ["-c", os.devnull]
    files = [os.path.join(layout.work, path) for path in layout.tests]
    arguments = OPTIONS + folders + settings + plugin_options(layout.packages) + files
    plugin = Plugin(layout, reporter)
    status = pytest.main(arguments, plugins=[plugin])
    if status == pytest.ExitCode.USAGE_ERROR:
        reporter.end("", {"outcome": "crashed", "message": BAD_USAGE})
    elif status == pytest.ExitCode.INTERNAL_ERROR:
        sys.exit(status)
    else:
        plugin.finish()
