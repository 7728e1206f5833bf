"""Runs one case: a program, or the calls of a problem with functions or classes."""

from __future__ import annotations

import builtins
import os
import site
import sys

import judge_loader
import judge_streams

# A plan has the modules for calls only if the problem has calls.
HAS_CALLS = os.path.exists(os.path.join(os.path.dirname(__file__), "judge_calls.pyc"))
if HAS_CALLS:
    import judge_calls

DRIVER_FRAMES = 8 if HAS_CALLS else 6


def prepare() -> None:
    """Makes the interpreter look as it does to a script.

    A server does this once for all its cases. After a fork, each page that Python touches has to be copied.
    """
    del sys.path[0]
    site.setquit()
    if os.environ.pop("JUDGE_IGNORE_PROMPTS", ""):
        read_line = input
        setattr(builtins, "input", lambda prompt="": read_line())
    sys.setrecursionlimit(sys.getrecursionlimit() + DRIVER_FRAMES)
    keeps_buffering = bool(os.environ.pop("JUDGE_KEEP_BUFFERING", ""))
    judge_streams.prepare_output(unbuffers_stdout=HAS_CALLS or not keeps_buffering)
    if HAS_CALLS:
        judge_streams.reopen(0)  # a call's input is always a pipe, and the server has put one in its place


def run(args: list[str]) -> None:
    if HAS_CALLS:
        sys.argv = args[:1]
        judge_calls.main(args)
    sys.argv = args
    judge_streams.begin_case(compares_stdout=True)
    judge_streams.reopen(0)  # a program's input may be a file or a pipe
    # Returning lets the interpreter end as usual: it joins threads and flushes files.
    judge_loader.load(args[0], "__main__")


if __name__ == "__main__":
    driver = sys.modules[__name__]  # outlives its place in sys.modules
    prepare()
    run(sys.argv[1:])
