package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** A class that stands for a record or for a node, with the fields that the problem asks of it. */
final class Structure {
    /** The source of a constructor's parameter that stands for none of the fields. */
    private static final int NONE = -1;

    /** In the problem's order, with null for one that the class lacks. */
    final Field[] fields;
    private final Class<?> type;
    private final boolean isJavaRecord, isInner;
    private Constructor<?> constructor;
    /** For each parameter of the constructor, the index of its field, and what it gets if it has none. */
    private int[] sources;
    private Object[] blanks;

    Structure(Class<?> type, Shape shape) {
        this.type = type;
        isJavaRecord = Types.isOwn(type) && String.valueOf(type.getSuperclass()).equals("class java.lang.Record");
        isInner = Context.isInner(type);
        Map<String, Field> byName = new HashMap<>();
        for (Field field : Types.allFields(type)) byName.put(field.getName(), field);
        fields = new Field[shape.fields.length];
        for (int i = 0; i < fields.length; i++) {
            for (String name : shape.fields[i]) if (fields[i] == null) fields[i] = byName.get(name);
        }
    }

    /** Returns the index of the first field that the class lacks, or -1. */
    int lacking() { return Arrays.asList(fields).indexOf(null); }

    /** Runs the constructor that fits best, so that any other fields are set up, and then sets the problem's fields. */
    Object make(Context context, Object[] values) throws ReflectiveOperationException, Mismatch {
        if (constructor == null) chooseConstructor();
        Object[] args = blanks.clone();
        for (int i = 0; i < args.length; i++) if (sources[i] != NONE) args[i] = values[sources[i]];
        if (isInner) args[0] = context.outerObject(type);
        Object instance = constructor.newInstance(args);
        if (isJavaRecord) return instance;
        for (int i = 0; i < fields.length; i++) fields[i].set(instance, values[i]);
        return instance;
    }

    /** Prefers the fewest parameters that stand for no field, and then the most parameters. */
    private void chooseConstructor() throws Mismatch {
        if (Modifier.isAbstract(type.getModifiers())) throw new Mismatch(Types.name(type) + " must not be abstract.");
        // Reflection lists constructors in no fixed order.
        Map<String, Constructor<?>> candidates = new TreeMap<>();
        for (Constructor<?> candidate : type.getDeclaredConstructors()) candidates.put(candidate.toString(), candidate);
        int[] best = null;
        for (Constructor<?> candidate : candidates.values()) {
            if (candidate.isSynthetic() || isJavaRecord && !takesAll(candidate, Types.fields(type))) continue;
            int[] matched = match(candidate);
            int[] merit = {0, matched.length};
            for (int source : matched) if (source == NONE) merit[0]--;
            if (best != null && Arrays.compare(merit, best) <= 0) continue;
            best = merit;
            constructor = candidate;
            sources = matched;
        }
        constructor.setAccessible(true);
        Class<?>[] types = constructor.getParameterTypes();
        blanks = new Object[types.length];
        for (int i = 0; i < types.length; i++) blanks[i] = Array.get(Array.newInstance(types[i], 1), 0);
    }

    /** Reports whether a constructor's parameters have the types of some fields, in order. */
    private boolean takesAll(Constructor<?> candidate, List<Field> wanted) {
        List<Class<?>> types = new ArrayList<>();
        if (isInner) types.add(type.getEnclosingClass());
        for (Field field : wanted) types.add(field.getType());
        return types.equals(Arrays.asList(candidate.getParameterTypes()));
    }

    /** Finds the field of each parameter by its name, or else by its place among the fields. */
    private int[] match(Constructor<?> candidate) {
        List<Field> all = Types.allFields(type);
        List<Field> wanted = new ArrayList<>(all);
        wanted.retainAll(Arrays.asList(fields));
        boolean isInOrder = takesAll(candidate, wanted);
        Parameter[] params = candidate.getParameters();
        int[] matched = new int[params.length];
        Arrays.fill(matched, NONE);
        int first = isInner ? 1 : 0;
        for (int i = first; i < params.length; i++) {
            Field field = null;
            if (isInOrder) field = wanted.get(i - first);
            else if (i == first && params[i].getType() != type) field = fields[0];
            for (Field named : all) if (named.getName().equals(params[i].getName())) field = named;
            if (field != null && field.getType() == params[i].getType()) {
                matched[i] = Arrays.asList(fields).indexOf(field);
            }
        }
        return matched;
    }
}
