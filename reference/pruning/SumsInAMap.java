import java.util.*;

// Lists the nodes level by level, and goes through that list backwards, so that no recursion is needed.
public class Pruning {
    public static TreeNode prune(TreeNode root, int least) {
        List<TreeNode> nodes = new ArrayList<>();
        if (root != null) nodes.add(root);
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i).left != null) nodes.add(nodes.get(i).left);
            if (nodes.get(i).right != null) nodes.add(nodes.get(i).right);
        }
        Collections.reverse(nodes);
        Map<TreeNode, Integer> kept = new HashMap<>();
        for (TreeNode node : nodes) {
            if (!kept.containsKey(node.left)) node.left = null;
            if (!kept.containsKey(node.right)) node.right = null;
            int sum = node.val + kept.getOrDefault(node.left, 0) + kept.getOrDefault(node.right, 0);
            if (sum >= least) kept.put(node, sum);
        }
        return kept.containsKey(root) ? root : null;
    }

    // The leaves come off the stack from right to left, so each goes in front of the list.
    public static ListNode leaves(TreeNode root) {
        ListNode list = null;
        Deque<TreeNode> waiting = new ArrayDeque<>();
        if (root != null) waiting.push(root);
        while (!waiting.isEmpty()) {
            TreeNode node = waiting.pop();
            if (node.left == null && node.right == null) list = new ListNode(node.val, list);
            if (node.left != null) waiting.push(node.left);
            if (node.right != null) waiting.push(node.right);
        }
        return list;
    }
}
