# Prunes by a recursion that returns each branch together with its worth.

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class TreeNode:
    val: int
    left: TreeNode | None = None
    right: TreeNode | None = None


@dataclass
class ListNode:
    val: int
    next: ListNode | None = None


def prune_branch(node: TreeNode | None, least: int) -> tuple[TreeNode | None, int]:
    if node is None:
        return None, 0
    node.left, left_worth = prune_branch(node.left, least)
    node.right, right_worth = prune_branch(node.right, least)
    worth = node.val + left_worth + right_worth
    if worth < least:
        return None, 0
    return node, worth


def prune(root: TreeNode | None, least: int) -> TreeNode | None:
    return prune_branch(root, least)[0]


def leaves(root: TreeNode | None, rest: ListNode | None = None) -> ListNode | None:
    """Puts the leaves of a tree in front of a list."""
    if root is None:
        return rest
    if root.left is None and root.right is None:
        return ListNode(root.val, rest)
    return leaves(root.left, leaves(root.right, rest))
