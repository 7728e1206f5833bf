// Keeps two stacks, and refills an empty one from the other without turning the parcels round.
#include <stdexcept>
#include <vector>
using namespace std;

class Conveyor {
public:
    explicit Conveyor(size_t room) : room(room) {}

    void add_front(int parcel) {
        need_room(1);
        front.push_back(parcel);
    }

    void add_back(int parcel) {
        need_room(1);
        back.push_back(parcel);
    }

    void add_all(const vector<int>& parcels) {
        need_room(parcels.size());
        back.insert(back.end(), parcels.begin(), parcels.end());
    }

    int take_front() { return take(front, back); }
    int take_back() { return take(back, front); }
    size_t size() const { return front.size() + back.size(); }

    vector<int> parcels() const {
        vector<int> all(front.rbegin(), front.rend());
        all.insert(all.end(), back.begin(), back.end());
        return all;
    }

    Conveyor copy() const { return *this; }

private:
    size_t room;
    // The top of each stack is an end of the belt.
    vector<int> front, back;

    void need_room(size_t count) const {
        if (size() + count > room) throw length_error("full");
    }

    static int take(vector<int>& near, vector<int>& far) {
        if (near.empty()) {
            if (far.empty()) throw out_of_range("empty");
            near.swap(far);
        }
        int parcel = near.back();
        near.pop_back();
        return parcel;
    }
};
