public class Interval {
    private final int start;
    private final int end;

    public Interval(int start, int end) {
        if (start >= end) {
            throw new IllegalArgumentException("the interval is empty");
        }
        this.start = start;
        this.end = end;
    }

    public int length() {
        return end - start;
    }

    public boolean overlaps(Interval other) {
        return start <= other.end && other.start <= end;
    }

    public Interval span(Interval other) {
        return new Interval(Math.min(start, other.start), Math.max(end, other.end));
    }

    @Override
    public String toString() {
        return "[" + start + ", " + end + ")";
    }
}
