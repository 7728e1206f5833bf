// Scores each of the 7,776 hands once, and credits it to every choice that can lead to it.

#include <bits/stdc++.h>
using namespace std;

class YahtzeeAdversary {
    static int score(const vector<int>& scores, const array<int, 5>& hand) {
        int faces = 0, equalPairs = 0;
        for (int i = 0; i < 5; i++) {
            faces |= 1 << hand[i];
            for (int j = 0; j < i; j++) equalPairs += hand[i] == hand[j];
        }
        int runsOfFour = faces & faces >> 1 & faces >> 2 & faces >> 3;
        bool made[] = {equalPairs == 10, (runsOfFour & faces >> 4) != 0, runsOfFour != 0, equalPairs == 4 || equalPairs == 10};
        int best = 0;
        for (int i = 0; i < 4; i++) best = max(best, made[i] * scores[i]);
        return best;
    }

public:
    vector<int> reRollDice(vector<int> scores, vector<int> dice) {
        long long total[32] = {};
        for (int code = 0; code < 7776; code++) {
            array<int, 5> hand;
            int differing = 0;
            for (int i = 0, rest = code; i < 5; i++, rest /= 6) {
                hand[i] = rest % 6 + 1;
                differing |= (hand[i] != dice[i]) << i;
            }
            int points = score(scores, hand);
            for (int rolled = 0; rolled < 32; rolled++) {
                if ((rolled & differing) == differing) total[rolled] += points;
            }
        }
        vector<pair<long long, vector<int>>> choices;
        for (int rolled = 0; rolled < 32; rolled++) {
            vector<int> indices;
            for (int i = 0; i < 5; i++) {
                if (rolled >> i & 1) indices.push_back(i);
                else total[rolled] *= 6;  // so that every total is over 7,776 outcomes
            }
            if (indices.size() >= 2) choices.emplace_back(total[rolled], indices);
        }
        return min_element(choices.begin(), choices.end())->second;
    }
};
