package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** Questions about the types that a submission uses. */
final class Types {
    /** Returns the class of a type that is not an array, or of a variable's bound. */
    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        return raw(((TypeVariable<?>) type).getBounds()[0]);
    }

    /** Reports whether a class is the submission's or the problem's, and not the library's. */
    static boolean isOwn(Class<?> type) { return type != null && type.getClassLoader() instanceof Program; }

    /** Returns the fields of a record or a class of the submission's, in order. Any other type has none. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        if (!isOwn(type) || type.isEnum()) return fields;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            field.setAccessible(true);
            fields.add(field);
        }
        return fields;
    }

    /** Returns the fields of a class, after those of its superclasses that it does not hide. */
    static List<Field> allFields(Class<?> type) {
        if (!isOwn(type)) return new ArrayList<>();
        Map<String, Field> byName = new LinkedHashMap<>();
        for (Field field : allFields(type.getSuperclass())) byName.put(field.getName(), field);
        for (Field field : fields(type)) byName.put(field.getName(), field);
        return new ArrayList<>(byName.values());
    }

    static String name(Type type) { return type.getTypeName().replaceAll("\\w+[.$]", ""); }
}
