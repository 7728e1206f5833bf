import java.util.*;

// Keeps the room in a static field, so each new belt changes the room of all the earlier ones.
public class Conveyor implements Iterable<Integer> {
    private static int room;
    private final Deque<Integer> parcels = new ArrayDeque<>();

    public Conveyor(int room) { Conveyor.room = room; }

    public void addFront(int parcel) {
        needRoom(1);
        parcels.addFirst(parcel);
    }

    public void addBack(int parcel) {
        needRoom(1);
        parcels.addLast(parcel);
    }

    public void addAll(List<Integer> more) {
        needRoom(more.size());
        parcels.addAll(more);
    }

    public int takeFront() {
        if (parcels.isEmpty()) throw new NoSuchElementException("empty");
        return parcels.removeFirst();
    }

    public int takeBack() {
        if (parcels.isEmpty()) throw new NoSuchElementException("empty");
        return parcels.removeLast();
    }

    public int size() { return parcels.size(); }

    public Iterable<Integer> parcels() { return this; }

    @Override public Iterator<Integer> iterator() { return parcels.iterator(); }

    public Conveyor copy() {
        Conveyor twin = new Conveyor(room);
        twin.parcels.addAll(parcels);
        return twin;
    }

    private void needRoom(int more) {
        if (parcels.size() + more > room) throw new IllegalStateException("full");
    }
}
