"""Tells the judge of each start and end of a test, as internal/language/suite.go describes."""

from __future__ import annotations

import os
import sys

# These are bound now, since a test may put mocks in their places.
from json import JSONEncoder, loads
from os import _exit, getpid, read, write
from typing import NoReturn

from judge_suite_failure import Ending, describe
from judge_suite_guard import RunnerGuard
from judge_suite_layout import Layout

EVENTS, REQUEST = 3, 4
MAX_FIELD = 4000
encode = JSONEncoder().encode


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
        try:
            if stream is not None:
                stream.flush()
        except Exception:
            pass  # the submission closed or replaced it


def write_all(fd: int, text: str) -> None:
    data = text.encode(errors="backslashreplace")
    while data:
        data = data[write(fd, data) :]


def read_line(fd: int) -> bytes:
    line = b""
    while not line.endswith(b"\n"):
        data = read(fd, 1 << 16)
        if not data:
            _exit(1)
        line += data
    return line


def clip(text: str) -> str:
    """Keeps both ends, since the last line of a trace names the error."""
    if len(text) <= MAX_FIELD:
        return text
    half = MAX_FIELD // 2
    return text[:half] + "…" + text[-half:]


class Reporter:
    """The driver's line to the judge. It holds the token, so it is never kept under a global name."""

    def __init__(self, layout: Layout, guard: RunnerGuard) -> None:
        for fd in EVENTS, REQUEST:
            os.set_inheritable(fd, False)
        request = loads(read_line(REQUEST))
        self.skip: set[str] = set(request["skip"])
        self._token: str = request["token"]
        self._layout = layout
        self._guard = guard
        self._pid = getpid()
        self._names: set[str] = set()

    def take_name(self, name: str) -> str:
        """Returns a name that is the same on every machine, and that no earlier test has."""
        name = self._layout.without_work(name).encode(errors="backslashreplace").decode()
        free, number = name, 1
        while free in self._names:
            number += 1
            free = f"{name} #{number}"
        self._names.add(free)
        return free

    def start(self, name: str, parent: str = "") -> None:
        self._send({"start": name, "parent": parent})

    def end(self, name: str, ending: Ending) -> None:
        changed = self._guard.find_change()
        if changed and ending["outcome"] == "passed":
            ending = {"outcome": "failed", "message": f"The submission replaced {changed}, which the tests rely on."}
        event = {key: clip(text) for key, text in ending.items()}
        event["end"] = name
        self._send(event)

    def describe(self, error: BaseException, compared: tuple[object, object] | None = None) -> Ending:
        """Says how an exception ends a test. Compared has the two sides of the last == that failed."""
        if isinstance(error, MemoryError):
            # What the submission still holds would fail the next tests too. The judge starts afresh for them.
            self.leave(1, "\nMemoryError\n")
        return describe(error, self._layout, compared)

    def describe_import(self, error: BaseException) -> Ending:
        ending = self.describe(error)
        is_own_syntax = isinstance(error, SyntaxError) and self._layout.is_submitted(str(error.filename))
        outcome = "syntax error" if is_own_syntax else "unloadable"
        return {"outcome": outcome, "trace": ending.get("trace", "") or ending.get("message", "")}

    def leave(self, status: int, last_words: str = "") -> NoReturn:
        flush()
        try:
            write_all(2, last_words)
        finally:
            _exit(status)

    def _send(self, event: dict[str, str]) -> None:
        if getpid() != self._pid:
            self.leave(0)  # a process that the submission forked has come back into the runner
        flush()
        write_all(EVENTS, f"\n{self._token}{encode(event)}\n")
        if not read(REQUEST, 1):
            _exit(1)
