// Prunes through references to the links, and frees what it cuts off. The list grows at its tail.

static void destroy(TreeNode*& node) {
    if (!node) return;
    destroy(node->left);
    destroy(node->right);
    delete node;
    node = nullptr;
}

// Returns the sum of what is left.
static long long cut(TreeNode*& node, long long least) {
    if (!node) return 0;
    long long sum = node->val + cut(node->left, least) + cut(node->right, least);
    if (sum >= least) return sum;
    destroy(node);
    return 0;
}

TreeNode* prune(TreeNode* root, long long least) {
    cut(root, least);
    return root;
}

static void append_leaves(const TreeNode* node, ListNode*& tail) {
    if (!node) return;
    if (!node->left && !node->right) {
        tail->next = new ListNode(node->val);
        tail = tail->next;
    }
    append_leaves(node->left, tail);
    append_leaves(node->right, tail);
}

ListNode* leaves(const TreeNode* root) {
    ListNode before_first;
    ListNode* tail = &before_first;
    append_leaves(root, tail);
    return before_first.next;
}
