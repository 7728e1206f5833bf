package shapes;

class TreeNode<T> {
    final T data;
    TreeNode<T> left, right, parent;
    int height = 1;

    TreeNode(T first, TreeNode<T> parent) {
        data = first;
        this.parent = parent;
    }
}

public class Solution {
    static class Point {
        final int y, x;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    private static class Line { Point from, farEnd; }

    static class Spot { int x; }

    void raiseAll(ListNode head) {
        for (; head != null; head = head.next) head.val++;
    }

    ListNode closeUp(ListNode head) {
        head.next.next.next = head;
        return head;
    }

    int[] asArray(ListNode head) { return new int[] {head.val}; }

    static <T> TreeNode<T> mirror(TreeNode<T> root) {
        if (root == null) return null;
        TreeNode<T> left = mirror(root.left);
        root.left = mirror(root.right);
        root.right = left;
        return root;
    }

    static TreeNode<String> share(TreeNode<String> root) {
        root.right = root.left;
        return root;
    }

    static int height(TreeNode<?> root) { return root.height; }

    static Point middle(Line line) {
        return new Point((line.from.x + line.farEnd.x) / 2, (line.from.y + line.farEnd.y) / 2);
    }

    static Spot origin() { return new Spot(); }

    static java.math.BigInteger twice(java.math.BigInteger n) { return n.add(n); }

    static java.util.Map<String, int[]> same(
            java.util.TreeMap<String, int[]> table, java.util.List<double[]> rows,
            java.util.Map.Entry<Character, Long> pair) {
        return table;
    }
} // end
