package judge_driver;

import java.io.IOException;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.util.*;

/** Writes values in the Plain dialect. It goes no deeper than the declared type, so a list that holds itself ends. */
final class Encoder {
    private final Reply out;
    private final Map<Class<?>, List<Field>> fields = new HashMap<>();
    private final Map<Shape, Map<Class<?>, Structure>> structures = new HashMap<>();

    Encoder(Reply out) { this.out = out; }

    void write(Shape shape, Object value) throws IOException, IllegalAccessException {
        if (shape.kind == Shape.Kind.OPTIONAL) {
            value = unwrap(value);
            if (value == null) out.raw("null");
            else write(shape.args[0], value);
        } else if (shape.isNodes()) {
            nodes(shape, value);
        } else if (value == null) {
            // The dialect would read null as an empty collection.
            if (shape.args.length == 0) out.raw("null");
            else other("null reference", "null");
        } else if (value instanceof Long || value instanceof Integer
            || value instanceof Short || value instanceof Byte) {
            out.whole(((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            real(shape, ((Number) value).doubleValue());
        } else if (value instanceof Boolean || value instanceof BigInteger) {
            out.raw(value.toString());
        } else if (value instanceof CharSequence || value instanceof Character) {
            if (shape.kind == Shape.Kind.FLOAT) other("string", "\"" + value + '"');
            else out.text(value.toString());
        } else if (value instanceof char[] && shape.kind == Shape.Kind.STRING) {
            out.text(new String((char[]) value));
        } else if (!collection(shape, value)) {
            other(value);
        }
    }

    Structure structure(Class<?> type, Shape shape) {
        if (!structures.containsKey(shape)) structures.put(shape, new HashMap<>());
        Map<Class<?>, Structure> byClass = structures.get(shape);
        if (!byClass.containsKey(type)) byClass.put(type, new Structure(type, shape));
        return byClass.get(type);
    }

    private static Object unwrap(Object value) {
        if (value instanceof Optional) return ((Optional<?>) value).orElse(null);
        if (value instanceof OptionalInt) {
            return ((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null;
        }
        if (value instanceof OptionalLong) {
            return ((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null;
        }
        if (value instanceof OptionalDouble) {
            return ((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null;
        }
        return value;
    }

    private void real(Shape shape, double number) throws IOException {
        String text = Double.toString(number);
        if (Double.isFinite(number)) out.raw(text);
        else if (shape.kind == Shape.Kind.FLOAT) out.text(text);
        else other("double", text);
    }

    private void other(Object value) throws IOException {
        String name = Types.name(value.getClass());
        name = value instanceof List ? "List" : value instanceof Set ? "Set" : value instanceof Map ? "Map" : name;
        other(name, "<" + name + ">");
    }

    private void other(String type, String text) throws IOException {
        out.raw("{\"other\":").text(type).raw(",\"text\":").text(text).raw("}");
    }

    /** Writes a value if it may stand for the declared collection. */
    private boolean collection(Shape shape, Object value) throws IOException, IllegalAccessException {
        Shape.Kind kind = shape.kind;
        if (kind == Shape.Kind.RECORD) return record(shape, value);
        if (kind == Shape.Kind.ITERABLE && value instanceof Items) {
            Items items = (Items) value;
            if (items.exceeded >= 0) startBroken("endless", items.exceeded);
            items(shape, items.taken);
            if (items.exceeded >= 0) out.put('}');
            return true;
        }
        if (kind == Shape.Kind.MAP && value instanceof Map) {
            out.put('[');
            int written = 0;
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                if (written++ > 0) out.put(',');
                items(shape, new Object[] {entry.getKey(), entry.getValue()});
            }
            out.put(']');
            return true;
        }
        if (kind == Shape.Kind.MAP || shape.args.length == 0) return false;
        boolean isCollection = value instanceof Collection && (kind == Shape.Kind.SET || !(value instanceof Set));
        if (value.getClass().isArray()) items(shape, value);
        else if (isCollection) items(shape, ((Collection<?>) value).toArray());
        else return kind == Shape.Kind.TUPLE && tuple(shape, value);
        return true;
    }

    /** Writes the fields that a class has. The judge names any that it lacks. */
    private boolean record(Shape shape, Object value) throws IOException, IllegalAccessException {
        if (!Types.isOwn(value.getClass()) || value.getClass().isArray()) return false;
        Field[] found = structure(value.getClass(), shape).fields;
        out.put('{');
        String comma = "";
        for (int i = 0; i < found.length; i++) {
            if (found[i] == null) continue;
            out.raw(comma).text(shape.fields[i][0]).put(':');
            write(shape.args[i], found[i].get(value));
            comma = ",";
        }
        out.put('}');
        return true;
    }

    private void nodes(Shape shape, Object first) throws IOException, IllegalAccessException {
        Nodes nodes = new Nodes(this, shape, first);
        if (nodes.stranger != null) {
            Class<?> type = nodes.stranger.getClass();
            String lacking = shape.fields[structure(type, shape).lacking()][0];
            String name = Types.name(type);
            if (Types.isOwn(type)) other(name + " with no field " + lacking, "<" + name + ">");
            else other(nodes.stranger);
            return;
        }
        boolean isTree = shape.kind == Shape.Kind.TREE;
        if (nodes.repeated >= 0) startBroken(isTree ? "shared" : "cycle", nodes.repeated);
        out.put('[');
        String comma = "";
        for (Object value : nodes.values) {
            out.raw(comma);
            if (value == Nodes.GAP) out.raw("null");
            else if (value == null && isTree) other("null reference", "null"); // which is not a gap
            else write(shape.args[0], value);
            comma = ",";
        }
        out.put(']');
        if (nodes.repeated >= 0) out.put('}');
    }

    /** Writes the report of a structure that has no end, up to its items. */
    private void startBroken(String kind, int at) throws IOException {
        out.raw("{\"broken\":").text(kind).raw(",\"at\":").whole(at);
        out.raw(",\"items\":");
    }

    private boolean tuple(Shape shape, Object value) throws IOException, IllegalAccessException {
        if (value instanceof Map.Entry) {
            items(shape, new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()});
            return true;
        }
        List<Field> own = fields.get(value.getClass());
        if (own == null) fields.put(value.getClass(), own = Types.fields(value.getClass()));
        if (own.size() != shape.args.length) return false;
        Object[] items = new Object[own.size()];
        for (int i = 0; i < items.length; i++) items[i] = own.get(i).get(value);
        items(shape, items);
        return true;
    }

    private void items(Shape shape, Object array) throws IOException, IllegalAccessException {
        out.put('[');
        for (int i = 0, length = Array.getLength(array); i < length; i++) {
            if (i > 0) out.put(',');
            if (array instanceof long[]) {
                out.whole(((long[]) array)[i]);
            } else if (array instanceof int[]) {
                out.whole(((int[]) array)[i]);
            } else {
                Object item = array instanceof Object[] ? ((Object[]) array)[i] : Array.get(array, i);
                write(shape.args[Math.min(i, shape.args.length - 1)], item);
            }
        }
        out.put(']');
    }
}
