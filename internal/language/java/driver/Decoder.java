package judge_driver;

import java.io.IOException;
import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Reads values of a declared type as the Java type that a parameter has. */
final class Decoder {
    /** What may stand for each kind. The earlier is preferred among overloads, and the first is for Object. */
    private static final Class<?>[]
        INTS = {Long.class, Integer.class, BigInteger.class, Short.class, Byte.class, Double.class},
        BIGINTS = {BigInteger.class, Long.class, Integer.class},
        FLOATS = {Double.class},
        BOOLS = {Boolean.class},
        STRINGS = {String.class, char[].class, StringBuilder.class, Character.class},
        LISTS = {ArrayList.class, LinkedList.class, ArrayDeque.class, Stack.class},
        SETS = {LinkedHashSet.class, TreeSet.class, ArrayList.class},
        MAPS = {LinkedHashMap.class, TreeMap.class},
        TUPLES = {ArrayList.class},
        PAIRS = {ArrayList.class, AbstractMap.SimpleEntry.class};
    private static final Class<?>[][] BOXES = {
        {long.class, Long.class}, {int.class, Integer.class}, {short.class, Short.class}, {byte.class, Byte.class},
        {double.class, Double.class}, {boolean.class, Boolean.class}, {char.class, Character.class},
    };

    /** The cost of Object, which says least of all. */
    private static final int VAGUEST = 20;

    private final Context context;
    private final Shape.Kind kind;
    private final Decoder[] parts;
    private final List<Field> fields;
    private JavaType type;
    private Class<?> made;
    private Constructor<?> constructor;
    private Structure structure;
    /** How far the Java type is from the usual one. */
    int cost;

    Decoder(Context context, Shape shape, JavaType declared) throws Mismatch {
        this.context = context;
        kind = shape.kind;
        type = declared;
        made = type.raw;
        parts = new Decoder[shape.args.length];
        fields = kind == Shape.Kind.TUPLE ? Types.fields(made) : List.of();
        switch (kind) {
            case INT:
                choose(INTS);
                if (type.isOpen && context.prefersInteger && type.raw.isAssignableFrom(Integer.class)) {
                    made = Integer.class;
                }
                break;
            case BIGINT: choose(BIGINTS); break;
            case OBJECT: chooseObject(shape); break;
            case LINKED: case TREE: case RECORD: chooseStructure(shape); break;
            case FLOAT: choose(FLOATS); break;
            case BOOL: choose(BOOLS); break;
            case STRING: choose(STRINGS); break;
            case LIST: if (!made.isArray()) choose(LISTS); break;
            case SET: if (made.isArray()) cost = SETS.length; else choose(SETS); break;
            case MAP: choose(MAPS); break;
            case TUPLE:
                if (!made.isArray() && fields.size() != parts.length) choose(parts.length == 2 ? PAIRS : TUPLES);
                break;
            default: if (made.isPrimitive()) cost = INTS.length;
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i] = new Decoder(context, shape.args[i], partType(i));
            cost += parts[i].cost;
        }
    }

    private void choose(Class<?>[] choices) throws Mismatch {
        Class<?> wanted = made;
        for (Class<?>[] box : BOXES) if (box[0] == made) wanted = box[1];
        for (int i = 0; i < choices.length; i++) {
            if (!wanted.isAssignableFrom(choices[i])) continue;
            // An array or a primitive comes before a class.
            cost = wanted == Object.class ? VAGUEST : 2 * i + (made.isPrimitive() ? 0 : 1);
            made = choices[i];
            return;
        }
        String article = kind == Shape.Kind.INT ? "an " : "a ";
        throw new Mismatch(type + " cannot hold " + article + kind.name().toLowerCase());
    }

    private void chooseObject(Shape shape) throws Mismatch {
        Class<?> named = context.program.namedClass(shape.names);
        if (named == null || !made.isAssignableFrom(named)) {
            throw new Mismatch(type + " cannot hold an object of the class " + shape.names[0]);
        }
        cost = made == named ? 0 : made == Object.class ? VAGUEST : 1;
    }

    /** Takes the declared class if it has the fields, and else the class of the problem's name if that fits. */
    private void chooseStructure(Shape shape) throws Mismatch {
        String name = shape.names[0];
        structure = new Structure(made, shape);
        cost = made.getSimpleName().equals(name) ? 0 : 1;
        if (structure.lacking() >= 0 || Modifier.isAbstract(made.getModifiers())) {
            Class<?> named = context.program.namedClass(shape.names);
            if (named == null && made == Object.class) throw new Mismatch("there is no class " + name);
            if (named != null && named != made && made.isAssignableFrom(named)) {
                made = named;
                type = JavaType.of(named);
                structure = new Structure(named, shape);
                cost = VAGUEST;
            }
        }
        if (!Types.isOwn(made) || made.isArray()) throw new Mismatch(type + " cannot hold a " + name);
        if (structure.lacking() >= 0) {
            throw new Mismatch(type + " has no field " + shape.fields[structure.lacking()][0]);
        }
        for (int link = 1; shape.isNodes() && link < structure.fields.length; link++) {
            Field field = structure.fields[link];
            if (!field.getType().isAssignableFrom(made)) {
                throw new Mismatch("the field " + field.getName() + " cannot hold a " + type);
            }
        }
    }

    private JavaType partType(int index) {
        if (kind == Shape.Kind.OPTIONAL) {
            if (made == OptionalInt.class) return JavaType.of(int.class);
            if (made == OptionalLong.class) return JavaType.of(long.class);
            if (made == OptionalDouble.class) return JavaType.of(double.class);
            return made == Optional.class ? type.argument(0) : type;
        }
        if (structure != null) return type.member(structure.fields[index].getGenericType());
        if (fields.isEmpty()) return type.argument(made == ArrayList.class ? 0 : index);
        return type.member(fields.get(index).getGenericType());
    }

    Object read(Request in) throws IOException, ReflectiveOperationException, Mismatch {
        switch (kind) {
            case INT: return whole(in.whole());
            case BIGINT: return big(new BigInteger(in.flag() ? -1 : 1, in.bytes()));
            case OBJECT: return context.objects[in.count()];
            case RECORD: return structure.make(context, readParts(in));
            case LINKED: case TREE: return Nodes.read(context, in, structure, parts[0]);
            case FLOAT: return in.real();
            case BOOL: return in.flag();
            case STRING: return text(in.text());
            case OPTIONAL: return optional(in.flag() ? parts[0].read(in) : null);
            case TUPLE: return tuple(in);
            case MAP: return map(in);
            default: return made.isArray() ? array(in) : collection(in);
        }
    }

    private Mismatch tooNarrow(Object value) {
        return new Mismatch(type + " is too narrow for " + value + ".");
    }

    private Object whole(long n) throws Mismatch {
        if (made == Long.class) return n;
        if (made == Integer.class && n == (int) n) return (int) n;
        if (made == Short.class && n == (short) n) return (short) n;
        if (made == Byte.class && n == (byte) n) return (byte) n;
        if (made == Double.class && n == (long) (double) n && n != Long.MAX_VALUE) return (double) n;
        if (made == BigInteger.class) return BigInteger.valueOf(n);
        throw tooNarrow(n);
    }

    private Object big(BigInteger n) throws Mismatch {
        if (made == BigInteger.class) return n;
        if (n.bitLength() < Long.SIZE) return whole(n.longValue());
        throw tooNarrow("a number of more than 64 bits");
    }

    private Object text(String text) throws Mismatch {
        if (made == String.class) return text;
        if (made == char[].class) return text.toCharArray();
        if (made == StringBuilder.class) return new StringBuilder(text);
        if (text.length() == 1) return text.charAt(0);
        throw tooNarrow('"' + text + '"');
    }

    private Object optional(Object value) throws Mismatch {
        if (made == Optional.class) return Optional.ofNullable(value);
        if (made == OptionalInt.class) return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        if (made == OptionalLong.class) return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        if (made == OptionalDouble.class) {
            return value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
        }
        if (value == null && made.isPrimitive()) throw tooNarrow(null);
        return value;
    }

    private Object array(Request in) throws IOException, ReflectiveOperationException, Mismatch {
        int length = in.count();
        Object array = Array.newInstance(made.getComponentType(), length);
        for (int i = 0; i < length; i++) store(array, i, parts[0].read(in));
        return array;
    }

    /** Array.set is a native call, and too slow for the common cases. */
    private static void store(Object array, int index, Object item) {
        if (array instanceof long[]) ((long[]) array)[index] = (Long) item;
        else if (array instanceof int[]) ((int[]) array)[index] = (Integer) item;
        else if (array instanceof double[]) ((double[]) array)[index] = (Double) item;
        else if (array instanceof Object[]) ((Object[]) array)[index] = item;
        else Array.set(array, index, item);
    }

    @SuppressWarnings("unchecked")
    private Object collection(Request in) throws IOException, ReflectiveOperationException, Mismatch {
        int length = in.count();
        Collection<Object> items = made == ArrayList.class
            ? new ArrayList<>(length)
            : (Collection<Object>) made.getConstructor().newInstance();
        try {
            for (int i = 0; i < length; i++) items.add(parts[0].read(in));
        } catch (ClassCastException | NullPointerException refused) {
            throw new Mismatch(type + " cannot hold these items.");
        }
        return items;
    }

    private Object map(Request in) throws IOException, ReflectiveOperationException, Mismatch {
        Map<Object, Object> map = made == TreeMap.class ? new TreeMap<>() : new LinkedHashMap<>();
        try {
            for (int n = in.count(); n > 0; n--) map.put(parts[0].read(in), parts[1].read(in));
        } catch (ClassCastException refused) {
            throw new Mismatch(type + " cannot order these keys.");
        }
        return map;
    }

    private Object[] readParts(Request in) throws IOException, ReflectiveOperationException, Mismatch {
        Object[] items = new Object[parts.length];
        for (int i = 0; i < items.length; i++) items[i] = parts[i].read(in);
        return items;
    }

    private Object tuple(Request in) throws IOException, ReflectiveOperationException, Mismatch {
        Object[] items = readParts(in);
        if (!fields.isEmpty()) return instance(items);
        if (made == ArrayList.class) return new ArrayList<>(Arrays.asList(items));
        if (!made.isArray()) return new AbstractMap.SimpleEntry<>(items[0], items[1]);
        Object array = Array.newInstance(made.getComponentType(), items.length);
        for (int i = 0; i < items.length; i++) store(array, i, items[i]);
        return array;
    }

    private Object instance(Object[] items) throws ReflectiveOperationException, Mismatch {
        if (constructor == null) constructor = findConstructor();
        if (constructor.getParameterCount() > 0) return constructor.newInstance(items);
        Object instance = constructor.newInstance();
        for (int i = 0; i < items.length; i++) fields.get(i).set(instance, items[i]);
        return instance;
    }

    private Constructor<?> findConstructor() throws Mismatch {
        Class<?>[] types = new Class<?>[fields.size()];
        for (int i = 0; i < types.length; i++) types[i] = fields.get(i).getType();
        Constructor<?> found = null;
        for (Constructor<?> candidate : made.getDeclaredConstructors()) {
            boolean takesFields = Arrays.equals(candidate.getParameterTypes(), types);
            if (takesFields || found == null && candidate.getParameterCount() == 0) found = candidate;
        }
        if (found == null) {
            throw new Mismatch(type
                + " must be a top-level or static class, with a constructor that takes its fields or nothing.");
        }
        found.setAccessible(true);
        return found;
    }
}
