package course;

import java.util.*;

class Holder<T> {
    protected final LinkedList<T> items = new LinkedList<>();

    void push(T item) { items.addFirst(item); }

    boolean empty() { return items.isEmpty(); }
}

class Stack extends Holder<Long> {
    long total() {
        long total = 0;
        for (long item : items) total += item;
        return total;
    }
}

public class Deque<Item extends Comparable<Item>> extends Holder<Item> implements Iterable<Item> {
    public int size;

    public Deque<Item> addFirst(Item item) {
        push(item);
        size++;
        return this;
    }

    public Item take_first() {
        if (empty()) throw new NoSuchElementException("empty");
        size--;
        return items.removeFirst();
    }

    public boolean contains(Object item) { return items.contains(item); }

    public Item Largest() { return Collections.max(items); }

    public void cleer() {}

    @Override public Iterator<Item> iterator() { return items.iterator(); }
}
