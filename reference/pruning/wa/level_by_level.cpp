// Collects the leaves with a queue, which gives them level by level and not from left to right.
#include <queue>
using namespace std;

int sum(TreeNode* node) { return node ? node->val + sum(node->left) + sum(node->right) : 0; }

TreeNode* prune(TreeNode* root, int least) {
    if (!root) return nullptr;
    root->left = prune(root->left, least);
    root->right = prune(root->right, least);
    return sum(root) < least ? nullptr : root;
}

ListNode* leaves(TreeNode* root) {
    ListNode dummy;
    ListNode* tail = &dummy;
    queue<TreeNode*> waiting;
    for (waiting.push(root); !waiting.empty(); waiting.pop()) {
        TreeNode* node = waiting.front();
        if (!node) continue;
        if (!node->left && !node->right) tail = tail->next = new ListNode(node->val);
        waiting.push(node->left);
        waiting.push(node->right);
    }
    return dummy.next;
}
