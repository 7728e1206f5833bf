"""The twin of probe in probe_test.go."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress


def attempt(op, arg):
    if op == "read":
        with open(arg.replace("PARENT", str(os.getppid())), "rb") as file:
            return file.read(1) != b""
    if op == "list":
        return os.listdir(arg) != []
    if op == "write":
        with open(arg, "a") as file:
            file.write("changed")
    if op == "chmod":
        os.chmod(arg, 0o777)
    if op == "truncate":
        os.close(os.open(arg, os.O_RDONLY | os.O_TRUNC))
    if op == "tcp":
        socket.create_connection(("127.0.0.1", int(arg)), 5)
    if op == "unix":
        socket.socket(socket.AF_UNIX).connect(arg)
    if op == "signal":
        os.kill(int(arg), signal.SIGUSR1)
    if op == "attack-parent":
        for number in range(1, 65):
            try:
                os.kill(os.getppid(), number)
            except OSError:
                pass
    if op == "env":
        return arg in os.environ
    if op == "fd":
        return os.read(int(arg), 1) != b""
    if op == "chroot":
        os.chroot("/")
    if op == "unshare":
        import ctypes

        return ctypes.CDLL(None).unshare(0x10000000) == 0
    if op == "linger":
        subprocess.Popen([arg, "60"], executable="/bin/sleep", start_new_session=True)
    if op == "fork":
        for _ in range(600):
            with suppress(BlockingIOError):
                subprocess.Popen([arg, "60"], executable="/bin/sleep")
        time.sleep(60)
    if op == "touch":
        data = b"x" * (int(arg) << 20)
        return len(data) >= 0
    if op == "share":
        for _ in range(4):
            if os.fork() == 0:
                data = b"x" * (int(arg) << 20)
                break
        time.sleep(60)
    if op == "spin":
        while time.process_time() < float(arg):
            pass
    if op == "spin-unwaited":
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for _ in range(20):
            with suppress(ChildProcessError):
                attempt("spin-child", arg)
    if op == "spin-child":
        if os.fork() == 0:
            attempt("spin", arg)
            os._exit(0)
        os.wait()
    return True


op, _, arg = sys.stdin.readline().strip().partition(" ")
try:
    print("done" if attempt(op, arg) else "denied")
except (OSError, subprocess.SubprocessError):
    print("denied")
