"""Finds a method in the form that the submission gave it: a method, a special method, a property or a field."""

from __future__ import annotations

import builtins
import functools
import operator
from typing import Any, Callable

from judge_callees import Callee, Function, Mismatch, Missing

# Returns the function that carries out a method on an object.
Binder = Callable[[object], Function]
ABSENT = object()


def class_member(kind: type, name: str) -> object:
    """Returns what a class has or inherits under a name, unless every object has it."""
    for base in kind.__mro__[:-1]:
        if name in vars(base):
            return vars(base)[name]
    return ABSENT


def is_property(kind: type, name: str) -> bool:
    return isinstance(class_member(kind, name), (property, functools.cached_property))


def attribute(target: object, name: str) -> object:
    try:
        return getattr(target, name)
    except Exception:  # a __getattr__ may raise anything
        return ABSENT


def is_data(target: object, name: str) -> bool:
    """Says whether an object has a property or a field. It does not run a property, which might change the object."""
    if is_property(type(target), name):
        return True
    found = attribute(target, name)
    return found is not ABSENT and not callable(found)


def calling(name: str) -> Binder:
    def bind(target: object) -> Any:
        method = getattr(target, name)
        if not callable(method):
            raise Mismatch(f"The field self.{name} hides the method {name}. Give the field another name.")
        return method

    return bind


def reading(name: str) -> Binder:
    return lambda target: lambda: getattr(target, name)


def writing(name: str) -> Binder:
    return lambda target: lambda *args, **kwargs: setattr(target, name, *args, *kwargs.values())


def operating(special: str) -> Binder:
    """Goes through the operator or the built-in function, as a user of the class would."""
    operation = vars(operator).get(special) or vars(builtins)[special.strip("_")]
    return lambda target: lambda *args, **kwargs: operation(target, *args, *kwargs.values())


def find_method(target: object, callee: Callee) -> tuple[str, Binder]:
    kind = type(target)
    for name in callee.names:
        if callable(class_member(kind, name)):
            return name, calling(name)
        if name in callee.reads and is_property(kind, name):
            return name, reading(name)
    # This comes before the fields, since a field called size may well be the capacity.
    for special in callee.special_forms:
        if callable(class_member(kind, special)):
            return special, operating(callee.special_forms[0])
    for name in callee.names:
        if not is_property(kind, name) and callable(attribute(target, name)):
            return name, calling(name)
    for name in callee.reads:
        if is_data(target, name):
            return name, reading(name)
    for name in callee.writes:
        if is_data(target, name):
            return name, writing(name)
    members = [name for base in kind.__mro__[:-1] for name in vars(base) if not name.endswith("__")]
    raise Missing([name for name in members if name not in callee.names])
