// Counts how often each jump of the pattern is made, and finds the price with no board.

#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

static int squares(const vector<string>& prices, int screens) {
    if (prices.size() % screens) throw invalid_argument("invalid board");
    return prices.size() / screens;
}

vector<vector<string>> board(const vector<string>& prices, int screens = 1) {
    vector<vector<string>> ring(squares(prices, screens));
    for (size_t i = 0; i < prices.size(); i++) ring[i / screens].push_back(prices[i]);
    return ring;
}

string price(const vector<int>& pattern, int steps, const vector<string>& prices, int start = 0, int screens = 1) {
    long long moved = start, length = pattern.size();
    for (int i = 0; i < length; i++) moved += pattern[i] * ((steps + length - 1 - i) / length);
    return prices[moved % squares(prices, screens) * screens + steps % screens];
}
