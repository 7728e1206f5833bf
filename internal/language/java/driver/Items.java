package judge_driver;

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.*;

/** What an iterable gave. */
final class Items {
    private static final int SHOWN_OF_ENDLESS = 10;

    final Object[] taken;
    /** The limit that the iterable went past, or -1. Only the first few items are then kept. */
    final int exceeded;

    private Items(List<Object> all, int most) {
        exceeded = all.size() > most ? most : -1;
        taken = all.subList(0, exceeded < 0 ? all.size() : Math.min(most, SHOWN_OF_ENDLESS)).toArray();
    }

    /** Returns the Items of a result, or the result itself if it cannot be iterated. */
    static Object take(Object result, int most) throws InvocationTargetException {
        List<Object> all = new ArrayList<>();
        try {
            Iterator<?> iterator = iterator(result, most);
            if (iterator == null) return result;
            while (all.size() <= most && iterator.hasNext()) all.add(iterator.next());
        } catch (Throwable thrown) {
            // Iterating runs the submission's code, so this is an error of the call.
            throw new InvocationTargetException(thrown);
        }
        return new Items(all, most);
    }

    private static Iterator<?> iterator(Object result, int most) {
        if (result instanceof Iterable) return Objects.requireNonNull(((Iterable<?>) result).iterator(), "no iterator");
        if (result instanceof Iterator) return (Iterator<?>) result;
        if (result instanceof Enumeration) return ((Enumeration<?>) result).asIterator();
        if (result instanceof IntStream) result = ((IntStream) result).boxed();
        if (result instanceof LongStream) result = ((LongStream) result).boxed();
        if (result instanceof DoubleStream) result = ((DoubleStream) result).boxed();
        if (!(result instanceof Stream)) return null;
        // A stream's own iterator would first gather all of an endless stream inside flatMap.
        return Arrays.asList(((Stream<?>) result).limit(most + 1L).toArray()).iterator();
    }
}
