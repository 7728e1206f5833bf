"""Compiles the driver and the submission, so that no case pays for it.

The arguments are the files that cases start from. A syntax error in one of
them is a compile error. In any other file it matters only if that is imported.
"""

import importlib.util
import os
import py_compile
import sys
import traceback
import warnings

PROGRAM = os.path.dirname(__file__)


def build(source: str, target: str) -> None:
    py_compile.compile(
        source,
        os.path.join("out", os.path.relpath(target, PROGRAM)),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )


def main(entries: "list[str]") -> None:
    warnings.simplefilter("ignore")
    for name in os.listdir(PROGRAM):
        source = os.path.join(PROGRAM, name)
        if name.endswith(".py") and name not in ("judge_build.py", "judge_child.py", "judge_server.py"):
            build(source, importlib.util.cache_from_source(source))
    for name in "judge_driver.py", "judge_server.py":
        script = os.path.join(PROGRAM, name)
        build(script, script + "c")
    for folder, _, names in os.walk(os.path.join(PROGRAM, "source")):
        for name in names:
            source = os.path.join(folder, name)
            try:
                build(source, importlib.util.cache_from_source(source))
            except py_compile.PyCompileError as error:
                if source in entries:
                    cause = error.exc_value
                    sys.exit("".join(traceback.format_exception_only(type(cause), cause)))


main(sys.argv[1:])
