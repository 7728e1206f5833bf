package python

import (
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// nodeClasses has each node as a student would write it. Those in judge_nodes.py behave the same.
var nodeClasses = map[string]string{
	problem.ListNode: `class ListNode:
    def __init__(self, val=0, next=None):
        self.val = val
        self.next = next`,
	problem.TreeNode: `class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val = val
        self.left = left
        self.right = right`,
}

// typingNames are supplied with the nodes, since annotations such as Optional[ListNode] are usual without an import.
var typingNames = []string{"List", "Optional"}

// suppliedNames returns the names that a submission can use without defining them.
func suppliedNames(p *problem.Problem) []string {
	nodes := language.NodeNames(p)
	if len(nodes) == 0 {
		return nil
	}
	return append(nodes, typingNames...)
}
