format: 1
title: Pruning
points: 100
statement: |
  Each branch of a fruit tree has a yield: what its fruit is worth, less what it
  costs to keep. That can be negative. A gardener cuts off whatever does not pay.

  The tree is a binary tree of `TreeNode`s, each with a yield in `val`, and with
  its branches in `left` and `right`. `TreeNode` and `ListNode` are supplied.

  ## Task

  Write two functions.

  `prune(root, least)` works from the leaves towards the root. Once the branches
  of a node have been pruned, it adds up the yields of that node and of all that
  is left beneath it. If that sum is below `least`, the node is cut off with all
  beneath it. The function returns the root of what remains, which may be the
  empty tree. It may change the tree that it is given.

  `leaves(root)` returns a linked list of `ListNode`s, with the yields of the
  leaves from left to right. A leaf is a node with no branches.

  ## Example

  With `least` 1, the node with -4 goes first. Its parent is then worth 2, and
  stays. The node with -3 is worth -2 together with its branch, so both go.

         ┌─5─┐               ┌─5
      ┌──2   -3─┐    →       2
      -4        1
functions:
  - name: prune
    params:
      - &root {name: root, type: tree<int>, length: [0, 500], items: {range: [-1000, 1000]}}
      - {name: least, type: int, range: [-1000, 1000]}
    returns: tree<int>
  - name: leaves
    params: [*root]
    returns: linked<int>
samples:
  - {call: prune, args: [[5, 2, -3, -4, null, null, 1], 1], returns: [5, 2]}
  - {call: prune, args: [[1, null, 2], 9], returns: []}
  - {call: leaves, args: [[5, 2, -3, -4, null, null, 1]], returns: [-4, 1]}
  - {call: leaves, args: [[]], returns: []}
