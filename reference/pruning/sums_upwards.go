//go:build ignore

// Prunes in place, and hands each branch's sum up to its parent. Builds the
// list of leaves from its end, by visiting the right branch first.
package solution

func prune(root *TreeNode, least int) *TreeNode {
	kept, _ := pruneAndSum(root, least)
	return kept
}

func pruneAndSum(node *TreeNode, least int) (kept *TreeNode, sum int) {
	if node == nil {
		return nil, 0
	}
	var left, right int
	node.Left, left = pruneAndSum(node.Left, least)
	node.Right, right = pruneAndSum(node.Right, least)
	sum = node.Val + left + right
	if sum < least {
		return nil, 0
	}
	return node, sum
}

func leaves(root *TreeNode) *ListNode { return leavesBefore(root, nil) }

func leavesBefore(node *TreeNode, rest *ListNode) *ListNode {
	if node == nil {
		return rest
	}
	if node.Left == nil && node.Right == nil {
		return &ListNode{Val: node.Val, Next: rest}
	}
	return leavesBefore(node.Left, leavesBefore(node.Right, rest))
}
