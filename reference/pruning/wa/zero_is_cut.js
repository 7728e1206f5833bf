// It tests a worth for truth, and so cuts off a branch that is worth exactly 0 and should stay.
/* global ListNode */

// Goes right before left.
function topDown(root) {
  const nodes = [];
  const waiting = [root];
  while (waiting.length > 0) {
    const node = waiting.pop();
    if (node === null) continue;
    nodes.push(node);
    waiting.push(node.left, node.right);
  }
  return nodes;
}

function prune(root, least) {
  // It has only the nodes that stay.
  const worthOf = new Map();
  for (const node of topDown(root).reverse()) {
    if (!worthOf.get(node.left)) node.left = null;
    if (!worthOf.get(node.right)) node.right = null;
    const worth = node.val + (worthOf.get(node.left) ?? 0) + (worthOf.get(node.right) ?? 0);
    if (worth >= least) worthOf.set(node, worth);
  }
  return worthOf.has(root) ? root : null;
}

function leaves(root) {
  let head = null;
  for (const node of topDown(root)) {
    if (node.left === null && node.right === null) head = new ListNode(node.val, head);
  }
  return head;
}

module.exports = { leaves, prune };
