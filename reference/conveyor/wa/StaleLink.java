import java.util.*;

// Moves the back when it takes a parcel from there, but leaves the new back linked to the parcel that has gone.
public class Conveyor {
    private static class Node {
        int parcel;
        Node before, after;

        Node(int parcel, Node before, Node after) {
            this.parcel = parcel;
            this.before = before;
            this.after = after;
        }
    }

    private final int room;
    private Node front, back;
    private int size;

    public Conveyor(int room) { this.room = room; }

    public void addFront(int parcel) {
        if (size == room) throw new IllegalStateException("full");
        front = new Node(parcel, null, front);
        if (size == 0) back = front;
        else front.after.before = front;
        size++;
    }

    public void addBack(int parcel) {
        if (size == room) throw new IllegalStateException("full");
        back = new Node(parcel, back, null);
        if (size == 0) front = back;
        else back.before.after = back;
        size++;
    }

    public void addAll(int[] parcels) {
        if (size + parcels.length > room) throw new IllegalStateException("full");
        for (int parcel : parcels) addBack(parcel);
    }

    public int takeFront() {
        if (size == 0) throw new NoSuchElementException("empty");
        int parcel = front.parcel;
        front = front.after;
        size--;
        if (size == 0) front = back = null;
        else front.before = null;
        return parcel;
    }

    public int takeBack() {
        if (size == 0) throw new NoSuchElementException("empty");
        int parcel = back.parcel;
        back = back.before;
        size--;
        if (size == 0) front = null;
        return parcel;
    }

    public int size() { return size; }

    public List<Integer> parcels() {
        List<Integer> parcels = new ArrayList<>();
        for (Node node = front; node != null; node = node.after) parcels.add(node.parcel);
        return parcels;
    }

    public Conveyor copy() {
        Conveyor twin = new Conveyor(room);
        for (int parcel : parcels()) twin.addBack(parcel);
        return twin;
    }
}
