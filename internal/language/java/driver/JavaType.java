package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** A type that a submission uses, with what its type variables stand for in that place. */
final class JavaType {
    final Class<?> raw;
    /** Whether it is a type variable that nothing fixes. Its class is then the variable's bound. */
    final boolean isOpen;
    private final Type type;
    private final Map<Type, JavaType> variables;

    private JavaType(Type type, Map<Type, JavaType> variables, boolean isOpen) {
        this.type = type;
        this.variables = variables;
        this.isOpen = isOpen;
        raw = type instanceof GenericArrayType ? Array.newInstance(argument(0).raw, 0).getClass() : Types.raw(type);
    }

    static JavaType of(Class<?> type) { return new JavaType(type, Collections.emptyMap(), false); }

    /** Returns a type variable with no bound. */
    static JavaType open() { return new JavaType(Object.class, Collections.emptyMap(), true); }

    private static JavaType resolve(Type type, Map<Type, JavaType> variables) {
        if (type instanceof Class) return of((Class<?>) type);
        if (type instanceof WildcardType) {
            Type[] lower = ((WildcardType) type).getLowerBounds();
            return resolve(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0], variables);
        }
        if (!(type instanceof TypeVariable)) return new JavaType(type, variables, false);
        JavaType fixed = variables.get(type);
        return fixed != null ? fixed : new JavaType(Types.raw(type), variables, true);
    }

    /** Returns the component of an array, or a type argument, which is Object if there is none. */
    JavaType argument(int index) {
        if (type instanceof GenericArrayType) {
            return resolve(((GenericArrayType) type).getGenericComponentType(), variables);
        }
        if (raw.isArray()) return of(raw.getComponentType());
        Type[] args = type instanceof ParameterizedType
            ? ((ParameterizedType) type).getActualTypeArguments()
            : new Type[0];
        return index < args.length ? resolve(args[index], variables) : of(Object.class);
    }

    /** Returns a type that is written in this class or in one of its supertypes, such as that of a field. */
    JavaType member(Type written) {
        if (written instanceof Class) return of((Class<?>) written);
        Map<Type, JavaType> all = new HashMap<>();
        fixVariables(all);
        return resolve(written, all);
    }

    private void fixVariables(Map<Type, JavaType> all) {
        if (type instanceof ParameterizedType) {
            Type[] names = raw.getTypeParameters();
            for (int i = 0; i < names.length; i++) all.putIfAbsent(names[i], argument(i));
        }
        List<Type> supertypes = new ArrayList<>(Arrays.asList(raw.getGenericInterfaces()));
        if (raw.getGenericSuperclass() != null) supertypes.add(raw.getGenericSuperclass());
        // A copy, so that no variable can come to stand for itself.
        Map<Type, JavaType> known = new HashMap<>(all);
        for (Type supertype : supertypes) resolve(supertype, known).fixVariables(all);
    }

    @Override public String toString() { return Types.name(type); }
}
