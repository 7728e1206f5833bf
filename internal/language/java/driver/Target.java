package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** A method, a constructor or a field that can take a call. */
final class Target {
    final Member member;
    /** The class that has the member, from itself or from a superclass. */
    final Class<?> owner;
    final Decoder[] decoders;
    /** Compared in order; the greater is the better. */
    int[] merit;
    /** How far the types of the parameters are from the usual ones. */
    int cost;

    Target(Context context, Callee callee, Class<?> owner, Member member) throws Mismatch {
        this.member = member;
        this.owner = owner;
        Shape[] params = callee.params;
        Type[] types = member instanceof Field && params.length == 0 ? new Type[0] : parameterTypes(member);
        if (types.length != params.length) {
            throw new Mismatch("it takes " + types.length + " and is passed " + params.length);
        }
        decoders = new Decoder[types.length];
        JavaType scope = JavaType.of(owner);
        for (int i = 0; i < types.length; i++) {
            // What contains(Object) is passed must equal what add(T) was passed.
            boolean isItem = types[i] == Object.class && callee.isMethod && Members.holdsIntegers(owner);
            decoders[i] = new Decoder(context, params[i], isItem ? JavaType.open() : scope.member(types[i]));
            cost += decoders[i].cost;
        }
    }

    /** Returns the types of what a caller passes. A field is passed its new value. */
    private static Type[] parameterTypes(Member member) {
        if (member instanceof Field) return new Type[] {((Field) member).getGenericType()};
        Executable executable = (Executable) member;
        Type[] types = executable.getGenericParameterTypes();
        if (member instanceof Method || !Context.isInner(member.getDeclaringClass())) return types;
        // Reflection lists the outer object only where no parameter is generic.
        return Arrays.copyOfRange(types, types.length - executable.getParameterCount() + 1, types.length);
    }

    /** Returns the target with the most merit, or null if there are neither targets nor faults. */
    static Target best(List<Target> targets, Set<String> faults) throws Mismatch {
        if (targets.isEmpty() && faults.isEmpty()) return null;
        if (targets.isEmpty()) throw new Mismatch(String.join("\n", faults));
        Target best = targets.get(0);
        for (Target target : targets) {
            int order = Arrays.compare(target.merit, best.merit);
            // Reflection lists overloads in no fixed order.
            boolean winsTie = order == 0 && target != best && head(target.member).compareTo(head(best.member)) < 0;
            if (order > 0 || winsTie) best = target;
        }
        ((AccessibleObject) best.member).setAccessible(true);
        return best;
    }

    /** Ranks the access of a class or a member. The wider is the greater. */
    static int access(int modifiers) {
        return Modifier.isPublic(modifiers) ? 2 : Modifier.isPrivate(modifiers) ? 0 : 1;
    }

    static String describe(Member member, Mismatch fault) {
        return "Found " + head(member) + ": " + fault.getMessage() + ".";
    }

    private static String head(Member member) {
        if (member instanceof Field) return "the field " + member.getName();
        String name = member instanceof Method ? member.getName() : member.getDeclaringClass().getSimpleName();
        StringJoiner head = new StringJoiner(", ", name + "(", ")");
        for (Type type : parameterTypes(member)) head.add(Types.name(type));
        return head.toString();
    }

    /** Initialises the class, and returns the object that the call needs, if it needs one. */
    Object prepare(Context context) throws ReflectiveOperationException, Mismatch {
        if (context.receiver != null) return context.receiver;
        if (member instanceof Method) return context.program.receiver(owner, (Method) member);
        context.program.initialise(owner);
        return Context.isInner(owner) ? context.outerObject(owner) : null;
    }

    Object invoke(Object receiver, Object[] args) throws ReflectiveOperationException {
        if (member instanceof Method) return ((Method) member).invoke(receiver, args);
        if (member instanceof Field) {
            if (args.length == 0) return ((Field) member).get(receiver);
            ((Field) member).set(receiver, args[0]);
            return null;
        }
        List<Object> all = new ArrayList<>(Arrays.asList(args));
        if (receiver != null) all.add(0, receiver);
        return ((Constructor<?>) member).newInstance(all.toArray());
    }

    boolean isVoid() { return member instanceof Method && ((Method) member).getReturnType() == void.class; }
}
