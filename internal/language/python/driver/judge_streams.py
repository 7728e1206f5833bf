"""Makes what a program prints reach the judge."""

from __future__ import annotations

import _thread
import os
import sys
from contextlib import suppress
from typing import Any

NAMES = "stdin", "stdout", "stderr"
# Each costs a system call. A print of one value makes two.
UNBUFFERED_WRITES = 2000

has_forked = False
is_stdout_compared = True


def reopen(fd: int) -> None:
    """Replaces a stream that the interpreter started with. A stream remembers whether its file can seek."""
    name = NAMES[fd]
    errors = "backslashreplace" if name == "stderr" else "surrogateescape"
    buffering = 1 if name == "stderr" else -1
    stream = open(fd, "w" if fd else "r", buffering, "utf-8", errors, "\n", closefd=False)
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


def note_fork() -> None:
    global has_forked
    has_forked = True


def prepare_output(unbuffers_stdout: bool) -> None:
    flush()  # or what a package printed as it loaded would be part of each case's output
    reopen(1)
    reopen(2)
    os.register_at_fork(before=note_fork)
    unbuffer_start(sys.stderr)
    if unbuffers_stdout:
        unbuffer_start(sys.stdout)


def begin_case(compares_stdout: bool) -> None:
    global has_forked, is_stdout_compared
    has_forked = False  # the fork that made this case is none of the submission's
    is_stdout_compared = compares_stdout


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            stream.flush()
        except Exception:
            pass  # the submission closed or replaced it


def unbuffer_start(stream: Any) -> None:
    """Sends the start of a stream at once, so that it survives a kill. The rest is buffered, for speed."""
    buffer = stream.buffer
    buffered_write = buffer.write
    left = UNBUFFERED_WRITES
    is_stdout = stream is sys.stdout

    def write(data: bytes) -> int:
        nonlocal left
        size: int = buffered_write(data)
        if left <= 0:
            return size  # the submission kept a reference to this function
        left -= 1
        # Flushing would mix the lines of threads or processes, and so could change a verdict.
        concurrent = has_forked or _thread._count() > 0
        if not (is_stdout and is_stdout_compared and concurrent):
            buffer.flush()
        if left <= 0:
            vars(buffer).pop("write", None)
            with suppress(ValueError):  # the submission may have detached it
                stream.reconfigure(write_through=False)
        return size

    stream.reconfigure(write_through=True)
    buffer.write = write
