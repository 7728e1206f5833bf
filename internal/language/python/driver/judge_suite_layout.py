"""Knows which of the files in the work folder are whose."""

from __future__ import annotations

import os


class Layout:
    """The files of a suite and a submission. The lists have paths within the work folder."""

    def __init__(
        self,
        work: str,
        program: str,
        runner: str,
        tests: list[str],
        supplied: list[str],
        submitted: list[str],
        copies: list[str],
        solution: str,
        packages: list[str],
        has_settings: bool,
    ) -> None:
        self.work = work
        self.program = program
        self.runner = runner
        self.tests = tests
        self.supplied = supplied
        self.submitted = submitted
        self.copies = copies
        self.solution = solution
        self.packages = packages
        self.has_settings = has_settings

    def name_of(self, path: str) -> str:
        """Returns the path of a file within the work folder, however Python has come to spell it."""
        path = os.path.normpath(path)
        prefix = self.work + os.sep
        return path[len(prefix) :] if path.startswith(prefix) else path

    def is_test(self, path: str) -> bool:
        return self.name_of(path) in self.tests

    def is_supplied(self, path: str) -> bool:
        return self.name_of(path) in self.supplied

    def is_submitted(self, path: str) -> bool:
        return self.name_of(path) in self.submitted

    def without_work(self, text: str) -> str:
        return text.replace(self.work + os.sep, "")


def module_name(path: str) -> str:
    """Returns the name by which a file in the work folder is imported from there."""
    parts = os.path.splitext(path)[0].split("/")
    if len(parts) > 1 and parts[-1] == "__init__":
        parts.pop()
    return ".".join(parts)
