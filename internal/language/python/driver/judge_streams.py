"""Makes what a program prints reach the judge."""

from __future__ import annotations

import _thread
import os
import sys
from contextlib import suppress
from typing import Any

# Each costs a system call. A print of one value makes two.
UNBUFFERED_WRITES = 2000


def reopen() -> None:
    """Replaces the streams that the interpreter started with, which remember other files."""
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        errors = "backslashreplace" if name == "stderr" else "surrogateescape"
        buffering = 1 if name == "stderr" else -1
        stream = open(fd, "w" if fd else "r", buffering, "utf-8", errors, "\n", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    unbuffer_start(sys.stderr, compared=False)


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            stream.flush()
        except Exception:
            pass  # the submission closed or replaced it


def unbuffer_start(stream: Any, compared: bool) -> None:
    """Sends the start of a stream at once, so that it survives a kill. The rest is buffered, for speed."""
    buffer = stream.buffer
    buffered_write = buffer.write
    left = UNBUFFERED_WRITES
    forked = False

    def note_fork() -> None:
        nonlocal forked
        forked = True

    def write(data: bytes) -> int:
        nonlocal left
        size: int = buffered_write(data)
        if left <= 0:
            return size  # the submission kept a reference to this function
        left -= 1
        # Flushing would mix the lines of threads or processes, and so could change a verdict.
        concurrent = forked or _thread._count() > 0
        if not (compared and concurrent):
            buffer.flush()
        if left <= 0:
            vars(buffer).pop("write", None)
            with suppress(ValueError):  # the submission may have detached it
                stream.reconfigure(write_through=False)
        return size

    os.register_at_fork(before=note_fork)
    stream.reconfigure(write_through=True)
    buffer.write = write
