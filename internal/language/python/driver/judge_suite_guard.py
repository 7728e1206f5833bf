"""Stops the obvious ways in which a submission could change what the tests do."""

from __future__ import annotations

import builtins
import os
import sys
import unittest.case
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Mapping, Sequence

from judge_suite_layout import Layout, module_name

# The package through which the submission imports those of its files that have the name of a library.
OWN_PACKAGE = "__submission__"
WATCHED = {
    "unittest.TestCase": ("assert", "fail", "run", "subTest", "__call__", "_call", "_baseAssert", "_getAssert"),
    "pytest": ("approx", "raises", "warns", "fail"),
    "pytest.Function": ("runtest",),
    "doctest.OutputChecker": ("check_output",),
    "doctest.DocTestRunner": ("run", "_DocTestRunner__run"),
}


class RunnerGuard:
    """Notices when one of the runner's checks has been replaced by anyone but the instructor or a library."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._originals: list[tuple[str, Mapping[str, object], str, object]] = []
        for owner_name, prefixes in WATCHED.items():
            module, _, member = owner_name.partition(".")
            if module not in sys.modules:
                continue
            members = vars(getattr(sys.modules[module], member) if member else sys.modules[module])
            for name, value in members.items():
                if name.startswith(prefixes):
                    self._originals.append((owner_name, members, name, value))
        forbid_quiet_stop()

    def find_change(self) -> str:
        """Returns the name of something that has been replaced, or else an empty string."""
        for owner_name, members, name, original in self._originals:
            value = members.get(name)
            if value is not original and not self._is_trusted(value):
                return f"{owner_name}.{name}"
        return ""

    def _is_trusted(self, value: object) -> bool:
        path: str = getattr(getattr(value, "__code__", None), "co_filename", "")
        if not isinstance(path, str):
            return False
        folders = path.split(os.sep)
        return self._layout.is_supplied(path) or any(package in folders for package in self._layout.packages)


def forbid_quiet_stop() -> None:
    """Keeps from the submission a private exception of unittest, which ends a test as passed."""

    def refuse(_: object) -> None:
        if sys._getframe(1).f_globals is not vars(unittest.case):
            raise RuntimeError("only unittest may stop a test")

    setattr(getattr(unittest.case, "_ShouldStop"), "__init__", refuse)


class LibraryFirst:
    """Finds a standard module, or one of the instructor's where a file of the submission would hide it."""

    def __init__(self, layout: Layout, names: set[str]) -> None:
        self._layout = layout
        self._names = names

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self._names or not self._is_submitted(PathFinder.find_spec(name)):
            return None
        for folder in sys.path:
            # The packages that the tests need are loaded already. What else is installed must make no difference.
            if os.path.basename(folder) in ("site-packages", "dist-packages"):
                continue
            spec = PathFinder.find_spec(name, [folder])
            if spec is not None and spec.origin is not None and not self._is_submitted(spec):
                return spec
        return None

    def _is_submitted(self, spec: ModuleSpec | None) -> bool:
        return spec is not None and self._layout.is_submitted(spec.origin or "")


def top_name(path: str) -> str:
    return module_name(path).partition(".")[0]


def protect_imports(layout: Layout) -> None:
    """Puts the work folder first on the path, as python -m does. Only the solution may hide a library from there."""
    names = {part for path in layout.submitted for part in module_name(path).split(".")}
    names.discard(top_name(layout.solution))
    finder = LibraryFirst(layout, names)
    sys.meta_path.insert(0, finder)
    sys.path.insert(0, layout.work)

    # The course may well call its solution calendar.py, and have a folder of tests called test.
    for name in {top_name(path) for path in [layout.solution, *layout.tests]} - {"__main__"}:
        sys.modules.pop(name, None)

    hidden = {name for name in map(top_name, layout.submitted) if finder.find_spec(name) is not None}
    if hidden:
        redirect_own_imports(layout, hidden)


def redirect_own_imports(layout: Layout, hidden: set[str]) -> None:
    """Lets the submission's files import one another by names that mean a library to the tests."""
    package = sys.modules[OWN_PACKAGE] = ModuleType(OWN_PACKAGE)
    package.__path__ = [layout.work]
    plain_import = builtins.__import__

    def own_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        top = name.partition(".")[0]
        if level > 0 or top not in hidden or not layout.is_submitted((globals or {}).get("__file__") or ""):
            return plain_import(name, globals, locals, fromlist, level)
        module = plain_import(f"{OWN_PACKAGE}.{name}", globals, locals, fromlist, 0)
        return module if fromlist else sys.modules[f"{OWN_PACKAGE}.{top}"]

    setattr(builtins, "__import__", own_import)
