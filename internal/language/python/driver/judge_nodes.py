"""Supplies ListNode and TreeNode, and builds linked lists and trees of those or of the submission's own."""

from __future__ import annotations

import builtins
import typing
from types import ModuleType
from typing import Any, Callable

from judge_callees import Mismatch
from judge_loader import own_modules


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


SUPPLIED = {"ListNode": ListNode, "TreeNode": TreeNode, "Optional": typing.Optional, "List": typing.List}


def supply(names: list[str]) -> None:
    """Makes some names built in, so that every file has them and any file can define its own."""
    for name in names:
        setattr(builtins, name, SUPPLIED[name])


def find_class(module: ModuleType, supplied: type) -> type:
    """Returns the class of node that a module works with."""
    own = vars(module).get(supplied.__name__)
    if isinstance(own, type):
        return own
    for other in own_modules().values():
        own = vars(other).get(supplied.__name__)
        if isinstance(own, type):
            return own
    return supplied


def find_constructor(kind: Any, value: object, links: tuple[str, ...]) -> Callable[[object], object]:
    """Returns a way to make a node of the submission's own class, in which its extra fields are set up."""
    gaps = [None] * len(links)
    for construct in kind, lambda val: kind(val, *gaps), lambda val: kind(val=val):
        try:
            node = construct(value)
        except TypeError:
            continue
        if not hasattr(node, "val"):
            raise Mismatch(f"Your {kind.__name__} must keep its value in a field called val.")
        return typing.cast(Callable[[object], object], construct)
    try:
        kind()
    except TypeError:
        return lambda val: kind.__new__(kind)
    return lambda val: kind()


def find_maker(kind: type, value: object, links: tuple[str, ...]) -> Callable[..., object]:
    """Returns a function that makes a node from its value and the nodes that it links to."""
    fields = ("val", *links)
    if kind in (ListNode, TreeNode):
        return kind
    if issubclass(kind, tuple):
        return lambda *parts: kind(**dict(zip(fields, parts)))
    construct = find_constructor(kind, value, links)

    def make(*parts: object) -> object:
        node = construct(parts[0])
        for field, part in zip(fields, parts):
            object.__setattr__(node, field, part)  # which a frozen dataclass allows too
        return node

    return make


def build_list(kind: type, values: list[object]) -> object:
    if not values:
        return None
    make = find_maker(kind, values[0], ("next",))
    head = None
    for value in reversed(values):
        head = make(value, head)
    return head


def build_tree(kind: type, places: list[object]) -> object:
    """Builds a tree from its last node up. The children of the nth node are in places 2n - 1 and 2n."""
    if not places:
        return None
    make = find_maker(kind, places[0], ("left", "right"))
    count = sum(value is not None for value in places)
    nodes: list[object] = [None] * (2 * count + 1)
    for place in reversed(range(len(places))):
        if places[place] is not None:
            nodes[place] = make(places[place], nodes[2 * count - 1], nodes[2 * count])
            count -= 1
    return nodes[0]
