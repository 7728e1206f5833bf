"""Lets tests read what was printed with sys.stdout.getvalue(), as they can under unittest --buffer."""

from __future__ import annotations

import io
import os
import re
import sys
from typing import Any, TextIO

from judge_suite_layout import Layout

READS_BUFFER = re.compile(rb"\bsys\.(stdout|stderr)\.getvalue\b")


class Buffer(io.StringIO):
    """Keeps what is printed, and passes it on too, for the judge to show and to count towards the limit."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._stream: TextIO = getattr(sys, name)

    def start_afresh(self) -> None:
        # After truncate(), each character would take four bytes.
        super().__init__()
        # A stream that the tests have put there themselves stays.
        if getattr(sys, self._name) is self._stream:
            setattr(sys, self._name, self)

    def write(self, text: str) -> int:
        self._stream.write(text)
        return super().write(text)

    def flush(self) -> None:
        self._stream.flush()

    def fileno(self) -> int:
        return self._stream.fileno()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def needed_buffers(layout: Layout) -> list[Buffer]:
    """Returns a buffer for each stream that the suite reads. Other suites are spared the time and memory."""
    names: set[bytes] = set()
    for path in layout.supplied:
        if path.endswith(".py"):
            with open(os.path.join(layout.work, path), "rb") as file:
                names.update(READS_BUFFER.findall(file.read()))
    return [Buffer(name.decode()) for name in names]
