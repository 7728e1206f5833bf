// Never sorts: each halving is a selection, which moves the wanted half to its end of the range.

#include <bits/stdc++.h>
using namespace std;

class FractionPoints {
public:
    double findPoint(vector<int> data, int numerator, int denominator) {
        auto first = data.begin(), last = data.end();
        while (denominator > 2) {
            auto half = (last - first) / 2;
            nth_element(first, first + half, last);
            denominator /= 2;
            if (numerator < denominator) {
                last = first + half;
            } else {
                first = last - half;
                numerator -= denominator;
            }
        }
        auto middle = first + (last - first) / 2;
        nth_element(first, middle, last);
        return (last - first) % 2 ? *middle : (*max_element(first, middle) + *middle) / 2.0;
    }
};
