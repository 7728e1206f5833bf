package judge_driver;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.*;

/**
 * Builds linked lists and trees, and takes them apart, without recursion. Both are lists of places: the first node, and
 * then each link of each node in turn. The first field of a node is its value, and the others are its links.
 */
final class Nodes {
    static final Object GAP = new Object();

    /** The value in each place, with GAP where a tree has no node. */
    final List<Object> values = new ArrayList<>();
    /** The earlier place whose node came up again after the last of the values, or -1. */
    int repeated = -1;
    /** What was found in place of a node, or null. */
    Object stranger;

    static Object read(Context context, Request in, Structure structure, Decoder value)
            throws IOException, ReflectiveOperationException, Mismatch {
        Object[] places = new Object[in.count()];
        int nodes = 0;
        for (int i = 0; i < places.length; i++) {
            places[i] = in.flag() ? value.read(in) : GAP;
            if (places[i] != GAP) nodes++;
        }
        // From the last node back, so that a constructor can be given the links.
        int links = structure.fields.length - 1;
        Object[] parts = new Object[1 + links];
        for (int i = places.length - 1; i >= 0; i--) {
            if (places[i] == GAP) {
                places[i] = null;
                continue;
            }
            nodes--;
            parts[0] = places[i];
            for (int link = 1; link <= links; link++) {
                int place = nodes * links + link;
                parts[link] = place < places.length ? places[place] : null;
            }
            places[i] = structure.make(context, parts);
        }
        return places.length == 0 ? null : places[0];
    }

    /** Follows the links from a node, up to one that was seen before or that is no node. */
    Nodes(Encoder encoder, Shape shape, Object first) throws IllegalAccessException {
        Map<Object, Integer> seen = new IdentityHashMap<>();
        List<Object> places = new ArrayList<>();
        places.add(first);
        for (int i = 0; i < places.size(); i++) {
            Object node = places.get(i);
            if (node == null) {
                values.add(GAP);
                continue;
            }
            Integer earlier = seen.put(node, i);
            if (earlier != null) {
                repeated = earlier;
                return;
            }
            Structure structure = encoder.structure(node.getClass(), shape);
            if (structure.lacking() >= 0) {
                stranger = node;
                return;
            }
            Field[] fields = structure.fields;
            values.add(fields[0].get(node));
            for (int link = 1; link < fields.length; link++) places.add(fields[link].get(node));
        }
        while (!values.isEmpty() && values.get(values.size() - 1) == GAP) values.remove(values.size() - 1);
    }
}
