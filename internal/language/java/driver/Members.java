package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** Finds the constructors and the methods of the problem's classes. Each search gives null if there is no such name. */
final class Members {
    static Target constructor(Context context, Callee callee) throws Mismatch {
        Class<?> type = context.program.namedClass(callee.names);
        if (type == null) return null;
        if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
            throw new Mismatch(type.getSimpleName() + " must be a class, and not abstract.");
        }
        Map<Member, Integer> candidates = new LinkedHashMap<>();
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (!constructor.isSynthetic()) candidates.put(constructor, 0);
        }
        return choose(context, callee, type, candidates);
    }

    static Target method(Context context, Callee callee, Class<?> type) throws Mismatch {
        Map<Member, Integer> candidates = new LinkedHashMap<>();
        for (Method method : methods(type)) {
            int spelling = Arrays.asList(callee.names).indexOf(method.getName());
            if (spelling >= 0 && method.trySetAccessible()) candidates.put(method, spelling);
        }
        for (Field field : Types.allFields(type)) {
            int spelling = Arrays.asList(callee.fieldNames).indexOf(field.getName());
            int modifiers = field.getModifiers();
            boolean isUsable = !Modifier.isPrivate(modifiers) && !Modifier.isProtected(modifiers)
                && (callee.params.length == 0 || !Modifier.isFinal(modifiers));
            if (spelling >= 0 && isUsable) candidates.put(field, callee.names.length + spelling);
        }
        return choose(context, callee, type, candidates);
    }

    /** Each candidate comes with the place of its name among those that are accepted. */
    private static Target choose(Context context, Callee callee, Class<?> type, Map<Member, Integer> candidates)
            throws Mismatch {
        List<Target> targets = new ArrayList<>();
        Set<String> faults = new TreeSet<>();
        for (Map.Entry<Member, Integer> candidate : candidates.entrySet()) {
            Member member = candidate.getKey();
            try {
                Target target = new Target(context, callee, type, member);
                int isMethod = member instanceof Field ? 0 : 1;
                int isOwn = Types.isOwn(member.getDeclaringClass()) ? 1 : 0;
                int access = Target.access(member.getModifiers());
                target.merit = new int[] {isMethod, isOwn, access, -candidate.getValue(), -target.cost};
                targets.add(target);
            } catch (Mismatch fault) {
                faults.add(Target.describe(member, fault));
            }
        }
        return Target.best(targets, faults);
    }

    /** Returns the methods that a class declares or inherits, but for those of Object. */
    private static Collection<Method> methods(Class<?> type) {
        List<Method> all = new ArrayList<>();
        for (Class<?> c = type; Types.isOwn(c); c = c.getSuperclass()) {
            all.addAll(Arrays.asList(c.getDeclaredMethods()));
        }
        all.addAll(Arrays.asList(type.getMethods()));
        Map<List<Object>, Method> nearest = new LinkedHashMap<>();
        for (Method method : all) {
            if (method.isSynthetic() || method.getDeclaringClass() == Object.class) continue;
            nearest.putIfAbsent(Arrays.asList(method.getName(), Arrays.asList(method.getParameterTypes())), method);
        }
        return nearest.values();
    }

    static Set<String> methodNames(Class<?> type) {
        Set<String> names = new TreeSet<>();
        for (Method method : methods(type)) names.add(method.getName());
        names.remove("main");
        return names;
    }

    /** Reports whether a class is generic, or else names Integer and not Long in its fields and supertypes. */
    static boolean holdsIntegers(Class<?> type) {
        if (type.getTypeParameters().length > 0) return true;
        List<Type> mentioned = new ArrayList<>(Arrays.asList(type.getGenericInterfaces()));
        for (Class<?> c = type; Types.isOwn(c); c = c.getSuperclass()) mentioned.add(c.getGenericSuperclass());
        for (Field field : Types.allFields(type)) mentioned.add(field.getGenericType());
        String names = mentioned.toString();
        return names.contains("java.lang.Integer") && !names.contains("java.lang.Long");
    }
}
