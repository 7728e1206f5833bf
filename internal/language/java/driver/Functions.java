package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** Finds the method that stands for a function of the problem, in whichever class it is. */
final class Functions {
    /** Returns the best method, or null if none has one of the names. */
    static Target find(Context context, Callee callee) throws ClassNotFoundException, Mismatch {
        Program program = context.program;
        String className = context.className;
        List<Target> targets = new ArrayList<>();
        Set<String> faults = new TreeSet<>();
        for (Program.Entry entry : program.entries) {
            int spelling = spelling(callee.names, entry.method);
            if (spelling < 0) continue;
            int inNamedClass = Program.hasName(entry.owner, className) ? 1 : 0;
            for (Method method : program.overloads(entry)) {
                try {
                    Target target = new Target(context, callee, program.loadClass(entry.owner), method);
                    int access = Target.access(method.getModifiers());
                    target.merit =
                        new int[] {inNamedClass, entry.rank / 2, -spelling, access, -target.cost, entry.rank};
                    targets.add(target);
                } catch (Mismatch fault) {
                    faults.add(Target.describe(method, fault));
                }
            }
        }
        Target best = Target.best(targets, faults);
        for (Target target : targets) {
            boolean isAnother = target.owner != best.owner && !target.member.equals(best.member);
            if (Arrays.equals(target.merit, best.merit) && isAnother) {
                throw new Mismatch("Both " + best.owner.getName() + " and " + target.owner.getName()
                    + " have " + best.member.getName()
                    + ". Call the right class " + (className.isEmpty() ? "Solution" : className) + ".");
            }
        }
        return best;
    }

    /** Returns which name a method has, as written or else in camel case, or -1. */
    private static int spelling(String[] names, String method) {
        int exact = Arrays.asList(names).indexOf(method);
        for (int i = 0; exact < 0 && i < names.length; i++) {
            StringBuilder camel = new StringBuilder(names[i]);
            for (int at = 1; at < camel.length() - 1; at++) {
                if (camel.charAt(at) != '_') continue;
                camel.deleteCharAt(at);
                camel.setCharAt(at, Character.toUpperCase(camel.charAt(at)));
            }
            if (method.contentEquals(camel)) return names.length + i;
        }
        return exact;
    }

    static List<String> names(Program program) {
        List<String> names = new ArrayList<>();
        for (Program.Entry entry : program.entries) if (!entry.method.equals("main")) names.add(entry.method);
        return names;
    }

    /** Reports whether something that is called takes or returns a generic class of the submission's, with Long. */
    static boolean fixLong(Program program, Callee[] callees) throws ClassNotFoundException {
        for (Callee callee : callees) {
            for (Program.Entry entry : program.entries) {
                if (spelling(callee.names, entry.method) < 0) continue;
                for (Method method : program.overloads(entry)) {
                    if (isOwnOfLong(method.getGenericReturnType())) return true;
                    for (Type type : method.getGenericParameterTypes()) if (isOwnOfLong(type)) return true;
                }
            }
        }
        return false;
    }

    private static boolean isOwnOfLong(Type type) {
        if (type instanceof GenericArrayType) return isOwnOfLong(((GenericArrayType) type).getGenericComponentType());
        if (!(type instanceof ParameterizedType)) return false;
        for (Type argument : ((ParameterizedType) type).getActualTypeArguments()) {
            if (argument == Long.class && Types.isOwn(Types.raw(type)) || isOwnOfLong(argument)) return true;
        }
        return false;
    }
}
