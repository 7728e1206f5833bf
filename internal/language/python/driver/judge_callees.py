"""Finds the functions and classes of a submission, and says why one of them cannot take a call."""

from __future__ import annotations

from types import ModuleType
from typing import Any, Callable

from judge_loader import crash, standard_library

Function = Callable[..., object]


class Missing(Exception):
    """There is no such function, class or method. Its argument lists those that there are."""


class Mismatch(Exception):
    """What was found cannot take the call. Its argument says why."""


class Callee:
    """A function, a constructor or a method of the problem, as describe in request.go writes it."""

    def __init__(self, description: list[Any]) -> None:
        fields = dict(description)
        self.kind: str = fields["kind"]
        self.entry: int = fields["entry"]
        self.names: list[str] = fields["names"]
        self.vocabularies: list[tuple[str, list[str]]] = fields["vocabularies"]
        self.returns: list[Any] | None = fields["returns"]
        self.changed: list[tuple[str, int, list[Any] | None]] = fields["changed"]
        self.made_class: list[str] = fields["madeClass"]
        self.has_result: bool = fields["hasResult"]
        self.special_forms: list[str] = fields["specialForms"]
        self.reads: list[str] = fields["reads"]
        self.writes: list[str] = fields["writes"]


def defined_names(module: ModuleType) -> list[str]:
    names = []
    for name, member in vars(module).items():
        if callable(member) and getattr(member, "__module__", None) == module.__name__:
            if isinstance(member, type):
                names += [f"{name}.{method}" for method in vars(member) if not method.startswith("_")]
            else:
                names.append(name)
    return names


# The one object of the class that a problem's functions may be methods of, for each such class.
owners: dict[type, object] = {}


def find_function(module: ModuleType, class_name: str, callee: Callee) -> tuple[str, Function]:
    owner = vars(module).get(class_name)
    for name in callee.names:
        function = vars(module).get(name)
        if isinstance(owner, type) and callable(getattr(owner, name, None)):
            try:
                if owner not in owners:
                    owners[owner] = owner()
                function = getattr(owners[owner], name)
            except Exception as error:
                crash(error)
        if callable(function):
            return name, function
    raise Missing(defined_names(module))


def find_class(module: ModuleType, callee: Callee) -> tuple[str, Function]:
    for name in callee.names:
        if callable(vars(module).get(name)):
            return name, vars(module)[name]
    raise Missing([name for name, member in vars(module).items() if isinstance(member, type)])


def misfit(function: Any, name: str, args: list[object], kwargs: dict[str, object]) -> str:
    """Says why the arguments do not fit the parameters, if they do not."""
    with standard_library():
        import inspect

    if isinstance(function, type) and (args or kwargs):
        if getattr(function, "__init__") is object.__init__ and getattr(function, "__new__") is object.__new__:
            return f"The class {name} has no __init__. That name has two underscores on each side."
    if inspect.ismethod(function) and "self" not in inspect.signature(function.__func__).parameters:
        if not misfit(function.__func__, name, args, kwargs):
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


def choose_keywords(function: Function, name: str, callee: Callee, args: list[object], indexes: list[int]) -> list[str]:
    """Names some parameters in the first vocabulary that the function takes, or else in the very first."""
    # A translation may rename the parameters and not the function.
    vocabularies = [words for other, words in callee.vocabularies if other == name]
    vocabularies = vocabularies or [words for _, words in callee.vocabularies]
    alternatives = [[words[i] for i in indexes] for words in vocabularies]
    if any(keywords != alternatives[0] for keywords in alternatives):
        for keywords in alternatives:
            if not misfit(function, name, args, dict.fromkeys(keywords)):
                return keywords
    return alternatives[0]
