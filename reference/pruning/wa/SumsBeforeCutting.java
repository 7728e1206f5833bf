// Adds up a node's yield before its branches are pruned, so a node goes that a cut beneath it would have saved.
public class Pruning {
    public static TreeNode prune(TreeNode root, int least) {
        if (root == null) return null;
        boolean pays = root.val >= least || sum(root) >= least;
        root.left = prune(root.left, least);
        root.right = prune(root.right, least);
        return pays && sum(root) >= least ? root : null;
    }

    private static int sum(TreeNode node) { return node == null ? 0 : node.val + sum(node.left) + sum(node.right); }

    public static ListNode leaves(TreeNode root) { return leavesBefore(root, null); }

    private static ListNode leavesBefore(TreeNode node, ListNode rest) {
        if (node == null) return rest;
        if (node.left == null && node.right == null) return new ListNode(node.val, rest);
        return leavesBefore(node.left, leavesBefore(node.right, rest));
    }
}
