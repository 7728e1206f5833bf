import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

// Links the parcels both ways in a circle, with one empty node between the back and the front.
public class Conveyor<Parcel> {
    private class Node {
        Parcel parcel;
        Node before = this, after = this;
    }

    private final Node ends = new Node();
    private final int room;
    private int size;

    public Conveyor(int room) { this.room = room; }

    public void addFront(Parcel parcel) { insertAfter(ends, parcel); }

    public void addBack(Parcel parcel) { insertAfter(ends.before, parcel); }

    public void addAll(List<Parcel> parcels) {
        needRoom(parcels.size());
        for (Parcel parcel : parcels) addBack(parcel);
    }

    public Parcel takeFront() { return remove(ends.after); }

    public Parcel takeBack() { return remove(ends.before); }

    public int size() { return size; }

    public List<Parcel> parcels() {
        List<Parcel> parcels = new ArrayList<>();
        for (Node node = ends.after; node != ends; node = node.after) parcels.add(node.parcel);
        return parcels;
    }

    public Conveyor<Parcel> copy() {
        Conveyor<Parcel> twin = new Conveyor<>(room);
        twin.addAll(parcels());
        return twin;
    }

    private void needRoom(int parcels) {
        if (size + parcels > room) throw new IllegalStateException("full");
    }

    private void insertAfter(Node before, Parcel parcel) {
        needRoom(1);
        Node node = new Node();
        node.parcel = parcel;
        node.before = before;
        node.after = before.after;
        before.after.before = node;
        before.after = node;
        size++;
    }

    private Parcel remove(Node node) {
        if (node == ends) throw new NoSuchElementException("empty");
        node.before.after = node.after;
        node.after.before = node.before;
        size--;
        return node.parcel;
    }
}
