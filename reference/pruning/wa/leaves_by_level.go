//go:build ignore

// Collects the leaves with a queue, so they come level by level, and not from
// left to right.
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

func leaves(root *TreeNode) *ListNode {
	var start ListNode
	last := &start
	for queue := []*TreeNode{root}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if node == nil {
			continue
		}
		if node.Left == nil && node.Right == nil {
			last.Next = &ListNode{Val: node.Val}
			last = last.Next
		}
		queue = append(queue, node.Left, node.Right)
	}
	return start.Next
}
