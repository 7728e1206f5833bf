"""Writes the values that only their declared type explains: nodes, records, big integers and iterables.

A type is as language.TypeTree writes it. What has no end is reported as internal/problem/value/broken.go describes.
Unlike judge_values, this can run code of the submission, such as a generator or a property.
"""

from __future__ import annotations

from itertools import islice
from typing import Any

from judge_values import encode, encode_items, from_numpy, other

SHOWN_OF_ENDLESS = 20
SCALARS = "int", "float", "bool", "string"


def encode_all(items: list[Any], declared: list[Any]) -> list[Any]:
    if declared[0] in SCALARS:
        return encode_items(items, ())
    return [encode_as(item, declared) for item in items]


def not_a_node(found: object, whole: object, name: str, fields: str) -> object:
    kind = type(found).__name__
    if found is not whole:
        return other(f"{name} that links to a value of type {kind}")
    if type(found).__module__ == "builtins":
        return encode(found)
    return other(f"{kind} object without the fields {fields}")


def encode_list(head: Any, declared: list[Any]) -> object:
    values: list[object] = []
    # It holds the nodes, since the id of one that was freed could be used again.
    seen: dict[int, tuple[int, object]] = {}
    node = head
    while node is not None:
        if id(node) in seen:
            return {"broken": "cycle", "items": encode_all(values, declared), "at": seen[id(node)][0]}
        seen[id(node)] = len(values), node
        try:
            values.append(node.val)
            node = node.next
        except AttributeError:
            return not_a_node(node, head, "ListNode", "val and next")
    return {"linked": encode_all(values, declared)}


def encode_tree(root: Any, declared: list[Any]) -> object:
    items: list[object] = []
    place_of: dict[int, int] = {}
    queue = [root]
    for node in queue:
        if node is None:
            items.append(None)
            continue
        if id(node) in place_of:
            return {"broken": "shared", "items": items, "at": place_of[id(node)]}
        place_of[id(node)] = len(items)
        try:
            value = node.val
            queue += node.left, node.right
        except AttributeError:
            return not_a_node(node, root, "TreeNode", "val, left and right")
        # A null would be read as a node that is not there.
        items.append({"other": "None", "text": "None"} if value is None else encode_as(value, declared))
    while items and items[-1] is None:
        items.pop()
    return {"tree": items}


def encode_record(record: Any, fields: list[Any]) -> object:
    """Takes a dict, or any object that has the fields. The judge names a field that is missing or extra."""
    if isinstance(record, dict):
        given = dict(record)
    elif type(record).__module__ == "builtins":
        return encode(record)
    else:
        given = {name: getattr(record, name) for names, _ in fields for name in names if hasattr(record, name)}
    entries: list[object] = []
    for names, declared in fields:
        present = [name for name in names if name in given]
        if present:
            entries.append((names[0], encode_as(given.pop(present[0]), declared)))
    if isinstance(record, dict):
        entries += [(encode(key), None) for key in given]
    elif not entries:
        return encode(record)
    return {"map": entries}


def encode_iterable(iterable: Any, declared: list[Any], most_items: int) -> object:
    kind = type(iterable)
    if not hasattr(kind, "__iter__") and not hasattr(kind, "__getitem__"):
        return encode(iterable)
    items = list(islice(iterable, most_items + 1))
    if len(items) > most_items:
        return {"broken": "endless", "items": encode_all(items[:SHOWN_OF_ENDLESS], declared), "at": most_items}
    return encode_all(items, declared)


def encode_as(value: Any, declared: list[Any]) -> object:
    """Follows the declared type as far as the value does. The rest is written as what it is."""
    kind = declared[0]
    if value is None or kind in SCALARS:
        return encode(value)
    if kind == "optional":
        return encode_as(value, declared[1])
    if kind == "linked":
        return encode_list(value, declared[1])
    if kind == "tree":
        return encode_tree(value, declared[1])
    if kind == "record":
        return encode_record(value, declared[2:])
    value = from_numpy(value)
    if kind == "bigint" and isinstance(value, int):
        return value
    if kind in ("list", "sequence") and isinstance(value, (list, tuple)):
        items = encode_all(list(value), declared[1])
        return items if isinstance(value, list) else {"tuple": items}
    if kind == "tuple" and isinstance(value, tuple) and len(value) == len(declared) - 1:
        return {"tuple": list(map(encode_as, value, declared[1:]))}
    if kind == "map" and isinstance(value, dict):
        return {"map": [(encode(key), encode_as(item, declared[2])) for key, item in value.items()]}
    return encode(value)
