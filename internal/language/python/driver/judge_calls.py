"""Follows a script: the one call of a case, or its steps.

The script is read from file descriptor 4, as request.go writes it. Each call is answered on 3, as
internal/language/driver.go describes.
"""

from __future__ import annotations

import gc
import io
import json
import os
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any, Callable, NoReturn

import judge_nodes
from judge_callees import Callee, Function, Mismatch, Missing, choose_keywords, find_class, find_function, misfit
from judge_loader import SOURCE, crash, load, load_once, trace
from judge_methods import Binder, find_method
from judge_streams import begin_case, flush
from judge_structures import encode_as, encode_iterable
from judge_values import encode

REPLY, REQUEST = 3, 4
# A whole trace is slow to make, and steps may expect any number of errors.
FULL_TRACES = 200

dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NeverMade(Exception):
    """A call needs an object that an earlier one failed to make."""


def short_trace(error: BaseException, message: str) -> str:
    """Names the last line of the submission that an error came through."""
    place = ""
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename.startswith(SOURCE):
            place = f'  File "{code.co_filename}", line {entry.tb_lineno}, in {code.co_name}\n'
        entry = entry.tb_next
    return f"{place}{type(error).__name__}: {message}"


def encode_declared(value: object, declared: list[Any] | None) -> object:
    return encode(value) if declared is None else encode_as(value, declared)


class Script:
    """The state of a case, from one call to the next."""

    def __init__(self, header: bytes, entries: list[str]) -> None:
        marker, self.most_items, self.class_name, supplied, is_plain_call, callees = json.loads(header)
        self.marker: bytes = marker.encode()
        self.callees = [Callee(description) for description in callees]
        self.objects: dict[str, object] = {}
        self.errors = 0
        # These three are keyed by the index of a callee, and the class of the object that it is called on.
        self.found: dict[tuple[int, type], tuple[str, Binder]] = {}
        self.keywords: dict[tuple[object, ...], list[str]] = {}
        self.fitting: set[tuple[object, ...]] = set()
        self.tags: dict[str, Callable[[Any], object]] = {
            "tuple": tuple, "set": set, "map": dict, "float": float,
            "object": self.object_called, "linked": self.build_list, "tree": self.build_tree,
        }
        self.decode = json.JSONDecoder(object_hook=self.untag).raw_decode

        begin_case(compares_stdout=bool(marker))
        judge_nodes.supply(supplied)
        guide_children(entries[self.callees[0].entry])
        self.modules: list[ModuleType] = []
        for callee in self.callees:
            entry = entries[callee.entry]
            self.modules.append(load(entry, "__solution__") if is_plain_call else load_once(entry))
        # The module of the call that is being made, and the classes of node that each module works with.
        self.module = self.modules[0]
        self.node_classes: dict[tuple[ModuleType, type], type] = {}

    def untag(self, tagged: dict[str, Any]) -> object:
        ((tag, contents),) = tagged.items()
        return self.tags[tag](contents)

    def object_called(self, name: str) -> object:
        if name not in self.objects:
            raise NeverMade
        return self.objects[name]

    def node_class(self, supplied: type) -> type:
        key = self.module, supplied
        if key not in self.node_classes:
            self.node_classes[key] = judge_nodes.find_class(*key)
        return self.node_classes[key]

    def build_list(self, values: list[object]) -> object:
        return judge_nodes.build_list(self.node_class(judge_nodes.ListNode), values)

    def build_tree(self, places: list[object]) -> object:
        return judge_nodes.build_tree(self.node_class(judge_nodes.TreeNode), places)

    def read_call(self, line: bytes) -> tuple[int, list[Any]]:
        index = int(line[: line.index(b"[")])
        self.module = self.modules[index]
        text = line.decode()
        return index, self.decode(text, text.index("["))[0]

    def find(self, callee: Callee, target: object) -> tuple[str, Binder]:
        if callee.kind == "method":
            return find_method(target, callee)
        if callee.kind == "constructor":
            name, function = find_class(self.module, callee)
        else:
            name, function = find_function(self.module, self.class_name, callee)
        return name, lambda _: function

    def answer(self, index: int, call: list[Any]) -> str:
        target, makes, values, by_keyword = call
        callee = self.callees[index]
        key = index, type(target)
        if key not in self.found:
            self.found[key] = self.find(callee, target)
        name, bind = self.found[key]
        function = bind(target)

        args = values[: len(values) - len(by_keyword)]
        shape = (key, len(args), *by_keyword)
        kwargs = {}
        if by_keyword:
            if shape not in self.keywords:
                self.keywords[shape] = choose_keywords(function, name, callee, args, by_keyword)
            kwargs = dict(zip(self.keywords[shape], values[len(args) :]))

        if self.marker:
            flush()
            os.write(1, self.marker)
        try:
            result = function(*args, **kwargs)
            self.fitting.add(shape)
            reply = self.describe_result(callee, makes, result)
            if callee.changed:
                passed = dict(zip([*range(len(args)), *by_keyword], values))
                reply["args"] = {word: encode_declared(passed[i], declared) for word, i, declared in callee.changed}
        except (SystemExit, MemoryError):
            raise
        except BaseException as error:
            if isinstance(error, TypeError) and shape not in self.fitting:
                check_fit(function, name, args, kwargs)
                self.fitting.add(shape)
            reply = self.describe_error(error)
        return dumps(reply) if reply else '{"void":true}'

    def is_of_class(self, result: object, names: list[str]) -> bool:
        if any(kind.__name__ in names for kind in type(result).__mro__):
            return True
        # The name may be an alias, or that of a function which makes the objects.
        aliased = [vars(module).get(name) for module in self.modules for name in names]
        return result is not None and any(kind is type(result) or is_factory(kind) for kind in aliased)

    def describe_result(self, callee: Callee, makes: str, result: object) -> dict[str, object]:
        if makes and self.is_of_class(result, callee.made_class):
            self.objects[makes] = result
            return {"made": True}
        if callee.kind == "method" and not callee.has_result and not makes:
            return {"void": True} if callee.changed else {}
        if callee.returns and callee.returns[0] == "iterable":
            return {"return": encode_iterable(result, callee.returns[1], self.most_items)}
        return {"return": encode_declared(result, callee.returns)}

    def describe_error(self, error: BaseException) -> dict[str, object]:
        types = [kind.__name__ for kind in type(error).__mro__]
        # str() of a KeyError puts quotes around its message.
        quoted = isinstance(error, KeyError) and len(error.args) == 1
        message = str(error.args[0] if quoted else error)
        self.errors += 1
        shown = trace(error) if self.errors <= FULL_TRACES else short_trace(error, message)
        return {"error": {"types": types, "message": message, "trace": shown}}


def is_factory(member: object) -> bool:
    return callable(member) and not isinstance(member, type)


def check_fit(function: Function, name: str, args: list[object], kwargs: dict[str, object]) -> None:
    reason = misfit(function, name, args, kwargs)
    if reason:
        raise Mismatch(reason)


def guide_children(entry: str) -> None:
    """Lets a new interpreter that multiprocessing starts find the submission. It runs the file of __main__ first."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = os.path.join(os.path.dirname(__file__), "judge_child.py")
    os.environ["JUDGE_SOLUTION"] = entry


def flush_files() -> None:
    """Writes out the files that were left open, as Python does when it ends in the usual way."""
    for held in gc.get_objects():
        if type(held) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):  # it is closed, or the disk is full
                held.flush()


def send(reply: str, pid: int) -> None:
    if os.getpid() != pid:
        # The submission forked, and its child has returned too.
        flush()
        os._exit(0)
    data = (reply + "\n").encode()
    while data:
        data = data[os.write(REPLY, data) :]


def main(entries: list[str]) -> NoReturn:
    pid = os.getpid()
    with open(REQUEST, "rb") as request:
        # Each line is dropped once it has been read, since its memory counts as the submission's.
        lines = request.readlines()[::-1]
    script = Script(lines.pop(), entries)
    try:
        while lines:
            index, call = script.read_call(lines.pop())
            send(script.answer(index, call), pid)
    except Missing as missing:
        send(dumps({"missing": missing.args[0]}), pid)
    except Mismatch as mismatch:
        send(dumps({"mismatch": mismatch.args[0]}), pid)
    except NeverMade:
        pass
    except Exception as error:
        crash(error)
    flush()
    if "JUDGE_FINISH_FILES" in os.environ:
        flush_files()
    os._exit(0)
