"""Runs one case: a script, or a call of one function.

A call is read from file descriptor 4 and answered on 3, in the forms that
python.go and internal/language/driver.go describe.
"""

from __future__ import annotations

import _thread
import builtins
import io
import json
import os
import site
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import chain
from math import isfinite
from types import ModuleType
from typing import Any, Callable, Iterable, NoReturn

REPLY, REQUEST = 3, 4
MAX_DEPTH = 100
# An int with more bits than this is no float either, and is slow to write.
MAX_BITS = 1024
DRIVER_FRAMES = 6
SHOWN_FRAMES = 20
# Each costs a system call. A print of one value makes two.
UNBUFFERED_WRITES = 2000
SOURCE = os.path.join(os.path.dirname(__file__), "source")
TAGS: dict[str, Callable[[Any], object]] = {"tuple": tuple, "set": set, "map": dict, "float": float}


def untag(tagged: dict[str, Any]) -> object:
    ((tag, contents),) = tagged.items()
    return TAGS[tag](contents)


decode = json.JSONDecoder(object_hook=untag).decode
dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def other(name: str) -> object:
    return {"other": name, "text": f"<{name}>"}


def are_scalars(items: Iterable[Any], kinds: set[type]) -> bool:
    """Says whether items of these types are right as JSON writes them."""
    if kinds == {int}:
        return max(map(int.bit_length, items)) <= MAX_BITS
    if kinds == {float}:
        return all(map(isfinite, items))
    return kinds <= {str, bool, type(None)}


def encode_items(items: list[Any], parents: tuple[int, ...]) -> list[Any]:
    """Takes flat and two-level data in bulk, since this time counts as the submission's."""
    kinds = set(map(type, items))
    if are_scalars(items, kinds):
        return items
    if kinds == {list} and are_scalars(chain.from_iterable(items), set(map(type, chain.from_iterable(items)))):
        return items
    if kinds == {tuple} and len(set(map(len, items))) == 1:
        if all(are_scalars(column, set(map(type, column))) for column in zip(*items)):
            return [{"tuple": item} for item in items]
    return [encode(item, parents) for item in items]


def from_numpy(value: Any) -> Any:
    """Returns the number for one of numpy's numbers, and the list for an array. Anything else stays as it is."""
    if not str(type(value).__module__).startswith("numpy"):
        return value
    # Booleans, whole numbers, floats, strings and objects. A date would pass for a whole number.
    letter = getattr(getattr(value, "dtype", None), "kind", None)
    if letter not in ("b", "i", "u", "f", "U", "T", "O"):
        return value
    # tolist leaves a long double as it is.
    return float(value) if letter == "f" and not value.shape else value.tolist()


def encode(value: Any, parents: tuple[int, ...] = ()) -> object:
    """Tags a result by its real type, without running any code of the submission."""
    kind = type(value)
    if value is None or kind is bool or issubclass(kind, str):
        return value
    if issubclass(kind, int):
        return value if int.bit_length(value) <= MAX_BITS else other("number beyond 64 bits")
    if issubclass(kind, float):
        number = float.__float__(value)
        return number if isfinite(number) else {"float": json.dumps(number)}
    if id(value) in parents:
        return other(f"{kind.__name__} that holds itself")
    if len(parents) > MAX_DEPTH:
        return other(f"{kind.__name__} that is nested too deeply")
    parents += (id(value),)
    if issubclass(kind, dict):
        keys, values = (encode_items(list(part), parents) for part in (dict.keys(value), dict.values(value)))
        return {"map": list(zip(keys, values))}
    containers: tuple[tuple[Any, str], ...] = (list, ""), (tuple, "tuple"), (set, "set"), (frozenset, "set")
    for base, tag in containers:
        if issubclass(kind, base):
            items = encode_items(list(base.__iter__(value)), parents)
            return {tag: items} if tag else items
    plain = from_numpy(value)
    return other(f"{kind.__name__} object") if plain is value else encode(plain, parents)


def import_standard(name: str) -> Any:
    """Imports a module for the driver, whatever the submission's files are called."""
    sys.path[:] = [folder for folder in sys.path if not folder.startswith(SOURCE)]
    for loaded, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(SOURCE):
            del sys.modules[loaded]
    return __import__(name)


def trace(error: BaseException) -> str:
    """Formats an exception with the submission's frames alone."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 200))
    traceback = import_standard("traceback")
    frames = traceback.extract_tb(error.__traceback__, -SHOWN_FRAMES)
    lines = traceback.format_list([frame for frame in frames if frame.filename.startswith(SOURCE)])
    if lines:
        lines.insert(0, "Traceback (most recent call last):\n")
    return "".join(lines + traceback.format_exception_only(type(error), error))


def crash(error: BaseException) -> NoReturn:
    print(trace(error), end="", file=sys.__stderr__)
    sys.exit(1)


def load(entry: str, name: str) -> ModuleType:
    folder, file = os.path.split(entry)
    neighbours = {os.path.splitext(n)[0] for n in os.listdir(folder) if n != file and n.endswith(".py")}
    # The submission's own modules come first, as they would for the student.
    for loaded in neighbours & sys.modules.keys() - {"__main__", *sys.builtin_module_names}:
        del sys.modules[loaded]
    sys.path[:0] = dict.fromkeys([folder, SOURCE])
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = entry
    module.__package__ = folder[len(SOURCE) + 1 :].replace(os.sep, ".")
    code = SourceFileLoader(name, entry).get_code(name)
    try:
        exec(code or "", vars(module))
    except SystemExit:
        raise
    except BaseException as error:
        crash(error)
    return module


def find(module: ModuleType, class_name: str, name: str) -> Callable[..., object] | None:
    owner = vars(module).get(class_name)
    if isinstance(owner, type) and callable(getattr(owner, name, None)):
        try:
            function = getattr(owner(), name)
        except Exception as error:
            crash(error)
    else:
        function = vars(module).get(name)
    return function if callable(function) else None


def defined_names(module: ModuleType) -> list[str]:
    names = []
    for name, member in vars(module).items():
        if callable(member) and getattr(member, "__module__", None) == module.__name__:
            if isinstance(member, type):
                names += [f"{name}.{method}" for method in vars(member) if not method.startswith("_")]
            else:
                names.append(name)
    return names


def misfit(function: Callable[..., object], name: str, args: list[object], kwargs: dict[str, object]) -> str:
    """Says why the arguments do not fit the parameters, if they do not."""
    inspect = import_standard("inspect")
    if inspect.ismethod(function) and "self" not in inspect.signature(getattr(function, "__func__")).parameters:
        if not misfit(getattr(function, "__func__"), name, args, kwargs):
            return f"{name} is a method, so it needs self as its first parameter."
    try:
        signature = inspect.signature(function, follow_wrapped=not inspect.isroutine(function))
    except ValueError:
        return ""
    try:
        signature.bind(*args, **kwargs)
    except TypeError as error:
        return f"Found {name}{signature}, which cannot take this call: {error}."
    return ""


def invoke(
    function: Callable[..., object], name: str, args: list[object], kwargs: dict[str, object]
) -> dict[str, object]:
    try:
        result = function(*args, **kwargs)
    except SystemExit:
        raise
    except MemoryError as error:
        crash(error)
    except BaseException as error:
        mismatch = isinstance(error, TypeError) and misfit(function, name, args, kwargs)
        if mismatch:
            return {"mismatch": mismatch}
        types = [kind.__name__ for kind in type(error).__mro__]
        # str() of a KeyError puts quotes around its message.
        quoted = isinstance(error, KeyError) and len(error.args) == 1
        message = str(error.args[0] if quoted else error)
        return {"error": {"types": types, "message": message, "trace": trace(error)}}
    return {"return": encode(result)}


def choose_keywords(
    function: Callable[..., object], name: str, args: list[object], alternatives: list[dict[str, object]]
) -> dict[str, object]:
    """Returns the first of the alternatives that the function takes, or else the very first."""
    if any(kwargs.keys() != alternatives[0].keys() for kwargs in alternatives):
        for kwargs in alternatives:
            if not misfit(function, name, args, kwargs):
                return kwargs
    return alternatives[0]


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            stream.flush()
        except Exception:
            pass  # the submission closed or replaced it


def flush_files() -> None:
    """Writes out the files that were left open, as Python does when it ends in the usual way."""
    for held in import_standard("gc").get_objects():
        if type(held) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):  # it is closed, or the disk is full
                held.flush()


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


def guide_children(entry: str) -> None:
    """Lets a new interpreter that multiprocessing starts find the submission. It runs the file of __main__ first."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = os.path.join(os.path.dirname(__file__), "judge_child.py")
    os.environ["JUDGE_SOLUTION"] = entry


def call(entries: list[str]) -> NoReturn:
    pid = os.getpid()
    with io.FileIO(REQUEST) as request:
        index, class_name, spellings, args, values, marker, changed = decode(request.readall().decode())
    unbuffer_start(sys.stdout, compared=bool(marker))
    guide_children(entries[index])
    module = load(entries[index], "__solution__")
    for name, _ in spellings:
        function = find(module, class_name, name)
        if function is not None:
            # A translation may rename the parameters and not the function.
            alternatives = [dict(zip(words, values)) for other, words in spellings if other == name]
            kwargs = choose_keywords(function, name, args, alternatives)
            if marker:
                flush()
                os.write(1, marker.encode())
            reply = invoke(function, name, args, kwargs)
            reply["args"] = {parameter: encode((args + values)[i]) for parameter, i in changed}
            break
    else:
        reply = {"missing": defined_names(module)}
    flush()
    if os.getpid() == pid:
        if "JUDGE_FINISH_FILES" in os.environ:
            flush_files()
        with open(REPLY, "wb") as channel:
            channel.write(dumps(reply).encode())
    os._exit(0)


def prepare() -> None:
    """Makes the interpreter look as it does to a script."""
    del sys.path[0]
    site.setquit()
    if os.environ.pop("JUDGE_IGNORE_PROMPTS", ""):
        read_line = input
        setattr(builtins, "input", lambda prompt="": read_line())
    sys.setrecursionlimit(sys.getrecursionlimit() + DRIVER_FRAMES)


def run(args: list[str]) -> None:
    # The streams that the interpreter started with remember other files.
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        errors = "backslashreplace" if name == "stderr" else "surrogateescape"
        buffering = 1 if name == "stderr" else -1
        stream = open(fd, "w" if fd else "r", buffering, "utf-8", errors, "\n", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    unbuffer_start(sys.stderr, compared=False)
    mode, *rest = args
    if mode == "call":
        sys.argv = rest[:1]
        call(rest)
    sys.argv = rest
    if not os.environ.pop("JUDGE_KEEP_BUFFERING", ""):
        unbuffer_start(sys.stdout, compared=True)
    # Returning lets the interpreter end as usual: it joins threads and flushes files.
    load(rest[0], "__main__")


if __name__ == "__main__":
    driver = sys.modules[__name__]  # outlives its place in sys.modules
    prepare()
    run(sys.argv[1:])
