"""Loads the files of a submission, and reports the errors that they end in."""

from __future__ import annotations

import os
import sys
from contextlib import contextmanager, suppress
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Iterator, NoReturn

SHOWN_FRAMES = 20
SOURCE = os.path.join(os.path.dirname(__file__), "source")


def file_of(module: object) -> str:
    # getattr could make a lazy module load itself.
    return str(getattr(module, "__dict__", {}).get("__file__") or "")


def own_modules() -> dict[str, ModuleType]:
    """Returns the modules of the submission that have been loaded, by name."""
    return {name: module for name, module in list(sys.modules.items()) if file_of(module).startswith(SOURCE)}


@contextmanager
def standard_library() -> Iterator[None]:
    """Lets the driver import from the standard library, whatever the submission's files are called."""
    path = sys.path[:]
    own_folders = [folder for folder in path if str(folder).startswith(SOURCE)]
    hidden = own_modules()
    sys.path[:] = [folder for folder in path if folder not in own_folders]
    for name in hidden:
        del sys.modules[name]
    before = set(sys.modules)
    try:
        yield
    finally:
        # A later step may import a file that has the name of a module which the driver has just loaded.
        for name in set(sys.modules) - before:
            if any(os.path.exists(os.path.join(folder, name + ".py")) for folder in own_folders):
                del sys.modules[name]
        sys.modules.update(hidden)
        sys.path[:] = path


def trace(error: BaseException) -> str:
    """Formats an exception with the submission's frames alone."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 200))
    with standard_library():
        import traceback

        frames = traceback.extract_tb(error.__traceback__, -SHOWN_FRAMES)
        lines = traceback.format_list([frame for frame in frames if frame.filename.startswith(SOURCE)])
        if lines:
            lines.insert(0, "Traceback (most recent call last):\n")
        return "".join(lines + traceback.format_exception_only(type(error), error))


def crash(error: BaseException) -> NoReturn:
    print(trace(error), end="", file=sys.__stderr__)
    sys.exit(1)


def put_first(entry: str) -> None:
    """Makes the modules beside a file come before any others, as they would for the student."""
    folder, file = os.path.split(entry)
    neighbours = [name[: -len(".py")] for name in os.listdir(folder) if name != file and name.endswith(".py")]
    for name in neighbours:
        can_be_hidden = name in sys.modules and name != "__main__" and name not in sys.builtin_module_names
        if can_be_hidden and not file_of(sys.modules[name]).startswith(SOURCE):
            del sys.modules[name]
    sys.path[:0] = dict.fromkeys([folder, SOURCE])


def dotted(path: str) -> str:
    return path[len(SOURCE) + 1 :].replace(os.sep, ".")


def load(entry: str, name: str) -> ModuleType:
    """Runs a file as the module with a name."""
    put_first(entry)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = entry
    module.__package__ = dotted(os.path.dirname(entry))
    code = SourceFileLoader(name, entry).get_code(name)
    try:
        exec(code or "", vars(module))
    except SystemExit:
        raise
    except BaseException as error:
        crash(error)
    return module


def load_once(entry: str) -> ModuleType:
    """Returns a file as the submission's other files import it, so that all of them share its classes and its state."""
    for module in own_modules().values():
        if module.__file__ == entry:
            return module
    name = dotted(os.path.splitext(entry)[0])
    package, _, stem = name.rpartition(".")
    if stem == "__main__":
        return load(entry, "__solution__")  # so that the code under its guard does not run
    if not package:
        return load(entry, name)
    put_first(entry)
    name = package if stem == "__init__" else name
    try:
        # The name of a folder need not be one that can be imported. Any other fault will come up again.
        with suppress(ModuleNotFoundError):
            __import__(name)
    except Exception as error:
        crash(error)
    if file_of(sys.modules.get(name)) != entry:
        return load(entry, stem)
    sys.modules.setdefault(stem, sys.modules[name])
    return sys.modules[name]
