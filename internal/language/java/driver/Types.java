package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** Questions about the types that a submission uses. */
final class Types {
    /** Replaces a wildcard or a variable with its bound. */
    static Type bound(Type type) {
        if (type instanceof TypeVariable) return raw(((TypeVariable<?>) type).getBounds()[0]);
        if (!(type instanceof WildcardType)) return type;
        Type[] lower = ((WildcardType) type).getLowerBounds();
        return bound(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0]);
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(argument(type, 0)), 0).getClass();
        return raw(bound(type));
    }

    /** Returns the component of an array, or a type argument, which is Object if there is none. */
    static Type argument(Type type, int index) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof Class && raw(type).isArray()) return raw(type).getComponentType();
        Type[] args = type instanceof ParameterizedType
            ? ((ParameterizedType) type).getActualTypeArguments()
            : new Type[0];
        return index < args.length ? args[index] : Object.class;
    }

    /** Returns the fields of a record or a class of the submission's, in order. Any other type has none. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        if (!(type.getClassLoader() instanceof Program) || type.isEnum()) return fields;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            field.setAccessible(true);
            fields.add(field);
        }
        return fields;
    }

    static String name(Type type) { return type.getTypeName().replaceAll("\\w+[.$]", ""); }
}
