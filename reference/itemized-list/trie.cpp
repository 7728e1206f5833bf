// Counts the items in a trie, whose preorder is the order of a dictionary.

#include <string>
#include <vector>
using namespace std;

class ItemizedList {
    struct Node {
        int count = 0, next[26] = {};
    };
    vector<Node> nodes{1};

    void walk(int at, const string& word, vector<string>& lines) {
        if (nodes[at].count) lines.push_back(word + " - " + to_string(nodes[at].count));
        for (int letter = 0; letter < 26; letter++) {
            if (nodes[at].next[letter]) walk(nodes[at].next[letter], word + char('a' + letter), lines);
        }
    }

public:
    vector<string> generateList(const vector<string>& items) {
        for (const string& item : items) {
            int at = 0;
            for (char letter : item) {
                if (!nodes[at].next[letter - 'a']) {
                    nodes[at].next[letter - 'a'] = nodes.size();
                    nodes.emplace_back();
                }
                at = nodes[at].next[letter - 'a'];
            }
            nodes[at].count++;
        }
        vector<string> lines;
        walk(0, "", lines);
        return lines;
    }
};
