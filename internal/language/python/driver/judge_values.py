"""Writes values in the Tagged dialect of internal/problem/value/wire.go, each as the type that it really has."""

from __future__ import annotations

import json
from itertools import chain
from math import isfinite
from typing import Any, Iterable

MAX_DEPTH = 100
# An int with more bits than this is no float either, and is slow to write.
MAX_BITS = 1024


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
