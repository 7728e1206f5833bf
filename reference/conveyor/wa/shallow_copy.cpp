// Keeps a ring in an array from new, and has no copy constructor. So a copy shares the array with the original.
#include <stdexcept>
#include <vector>
using namespace std;

class Conveyor {
    int* slots;
    int room, first = 0, count = 0;

public:
    Conveyor(int room) : slots(new int[room]), room(room) {}

    void addFront(int parcel) {
        if (count == room) throw runtime_error("full");
        first = (first + room - 1) % room;
        slots[first] = parcel;
        count++;
    }

    void addBack(int parcel) {
        if (count == room) throw runtime_error("full");
        slots[(first + count++) % room] = parcel;
    }

    void addAll(vector<int> parcels) {
        if (count + (int)parcels.size() > room) throw runtime_error("full");
        for (int parcel : parcels) addBack(parcel);
    }

    int takeFront() {
        if (count == 0) throw runtime_error("empty");
        int parcel = slots[first];
        first = (first + 1) % room;
        count--;
        return parcel;
    }

    int takeBack() {
        if (count == 0) throw runtime_error("empty");
        return slots[(first + --count) % room];
    }

    int size() { return count; }

    vector<int> parcels() {
        vector<int> all;
        for (int i = 0; i < count; i++) all.push_back(slots[(first + i) % room]);
        return all;
    }

    Conveyor* copy() { return new Conveyor(*this); }
};
