import java.util.ArrayList;
import java.util.List;

// Counts the items in a trie, whose walk in preorder is the dictionary's order.
public class ItemizedList {
    private static class Node {
        final Node[] next = new Node[26];
        int count;
    }

    public String[] generateList(String[] items) {
        Node root = new Node();
        for (String item : items) {
            Node node = root;
            for (char letter : item.toCharArray()) {
                if (node.next[letter - 'a'] == null) node.next[letter - 'a'] = new Node();
                node = node.next[letter - 'a'];
            }
            node.count++;
        }
        List<String> lines = new ArrayList<>();
        walk(root, "", lines);
        return lines.toArray(new String[0]);
    }

    private void walk(Node node, String word, List<String> lines) {
        if (node == null) return;
        if (node.count > 0) lines.add(word + " - " + node.count);
        for (char letter = 'a'; letter <= 'z'; letter++) walk(node.next[letter - 'a'], word + letter, lines);
    }
}
