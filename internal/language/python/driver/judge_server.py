"""Forks a process for each case, as the server of a sandbox.

It speaks the protocol in internal/engine/sandbox/protocol.go. It never reads a
submission, a request or an answer: only the forked process does.
"""

from __future__ import annotations

import _signal  # type: ignore[import]  # signal wraps these in enums, which would cost each case 40 pages
import _socket
import array
import ctypes
import gc
import json
import os
import select
import sys
import time
from contextlib import suppress

import judge_driver

CONTROL, LIFELINE = 3, 4
GUARD_SELF, GUARD_GROUP = 0x7FFFFFF1, 0x7FFFFFF2
PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP = 1, 4, 22
SECCOMP_MODE_FILTER = 2
LINUX = sys.platform == "linux"
WAIT_FOR_ALL = 0x40000000 if LINUX else 0
MAXRSS_UNIT = 1024 if LINUX else 1
# Most solutions import some of these. Not random: its seed must not be shared.
PRELOADED = "bisect", "collections", "functools", "heapq", "itertools", "math", "typing"

libc_prctl = ctypes.CDLL(None).prctl if LINUX else None


def prctl(option: int, first: int, second: int = 0) -> None:
    if libc_prctl and libc_prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))):
        raise OSError(f"prctl({option}) failed")


def install_guard(guard: bytes) -> None:
    words = array.array("I", guard)
    pid = os.getpid()
    for i, word in enumerate(words):
        words[i] = {GUARD_SELF: pid, GUARD_GROUP: 2**32 - pid}.get(word, word)
    program = array.array("Q", [len(words) // 2, words.buffer_info()[0]])
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program.buffer_info()[0])


def receive(control: _socket.socket) -> tuple[bytes, list[int]]:
    line, fds = b"", array.array("i")
    while not line.endswith(b"\n"):
        data, messages, _, _ = control.recvmsg(4096, 64)
        if not data:
            os._exit(0)
        line += data
        for _, _, rights in messages:
            fds.frombytes(rights)
    return line, list(fds)


def kill(pid: int) -> None:
    """Kills the case that started as pid, and all that it started."""
    targets = [-1] if os.getpid() == 1 else [-pid]
    # Where a process can leave its group, it comes here when its parent dies.
    with suppress(OSError), open("/proc/thread-self/children") as children:
        targets += map(int, children.read().split())
    for target in targets:
        with suppress(OSError):
            os.kill(target, _signal.SIGKILL)


def await_exit(pid: int, wakeup: int) -> str:
    status = None
    cpu, peak, faults, reads = 0.0, 0, 0, 0
    while True:
        try:
            reaped, how, used = os.wait4(-1, os.WNOHANG | WAIT_FOR_ALL)
        except ChildProcessError:
            break
        if reaped:
            cpu += used.ru_utime + used.ru_stime
            peak = max(peak, used.ru_maxrss * MAXRSS_UNIT)
            faults += used.ru_minflt + used.ru_majflt
            reads += used.ru_inblock * 512
            status = how if reaped == pid else status
        elif status is None and LIFELINE not in select.select([wakeup, LIFELINE], [], [])[0]:
            os.read(wakeup, 4096)
        else:
            kill(pid)
            time.sleep(0.0002)  # and again, since it may have had no group yet
    if not LINUX:
        kill(pid)
    return f"exit 0 {status} {round(cpu * 1e6)} {peak} {faults} {reads} 0\n"


def become_case(fds: list[int], guard: bytes) -> None:
    os.setsid()
    prctl(PR_SET_PDEATHSIG, _signal.SIGKILL)
    prctl(PR_SET_DUMPABLE, 1)
    if guard:
        install_guard(guard)
    _signal.set_wakeup_fd(-1)
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    for target, fd in enumerate(fds):
        os.dup2(fd, target, inheritable=target < CONTROL)
    os.closerange(len(fds), max(fds) + 1)


def seed_afresh() -> None:
    """Keeps cases from drawing the same numbers. The module random does this by itself after a fork."""
    numpy_random = sys.modules.get("numpy.random")
    if numpy_random:
        numpy_random.seed(array.array("I", os.urandom(16)))


def serve() -> list[str]:
    """Returns only in a forked process, with the arguments of its case."""
    prctl(PR_SET_DUMPABLE, 0)
    guard = bytes.fromhex(os.environ.pop("JUDGE_GUARD", ""))
    control = _socket.socket(fileno=CONTROL)
    wakeup, notify = os.pipe()
    os.set_blocking(notify, False)
    _signal.set_wakeup_fd(notify, warn_on_full_buffer=False)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    # With no handler, the first process of a namespace cannot be signalled from inside.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    for name in PRELOADED:
        __import__(name)
    os.dup2(wakeup, 0)  # any pipe, so that the stream which is opened on it suits a call
    judge_driver.prepare()
    # The collector would otherwise write to, and so copy, every page after a fork.
    gc.freeze()
    # What packages printed as they loaded has gone to the same socket, and may not end with a line break.
    reply = "\nsandbox ready\n"
    last_line = b""
    while True:
        control.sendall(reply.encode())
        line, fds = receive(control)
        # Most cases have the same arguments, and each page that is touched between two forks costs a fault.
        if line != last_line:
            args: list[str] = json.loads(line)
            last_line = line
        pid = os.fork()
        if pid == 0:
            control.detach()
            become_case(fds, guard)
            seed_afresh()
            return args
        for fd in fds:
            os.close(fd)
        reply = await_exit(pid, wakeup)


judge_driver.run(serve())
