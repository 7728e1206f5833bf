package judge_driver;

import java.lang.reflect.*;
import java.util.*;

/** A method that can take a call. */
final class Target {
    final Program.Entry entry;
    final Method method;
    final Decoder[] decoders;
    /** Compared in order; the greater is the better. */
    private final int[] merit;

    private Target(Program.Entry entry, Method method, boolean inNamedClass, int spelling, Shape[] params)
            throws Mismatch {
        this.entry = entry;
        this.method = method;
        Type[] types = method.getGenericParameterTypes();
        if (types.length != params.length) {
            throw new Mismatch("it takes " + types.length + " and is passed " + params.length);
        }
        decoders = new Decoder[types.length];
        int cost = 0;
        for (int i = 0; i < types.length; i++) {
            decoders[i] = new Decoder(params[i], types[i]);
            cost += decoders[i].cost;
        }
        int modifiers = method.getModifiers();
        int access = Modifier.isPublic(modifiers) ? 2 : Modifier.isPrivate(modifiers) ? 0 : 1;
        merit = new int[] {inNamedClass ? 1 : 0, entry.rank / 2, -spelling, access, -cost, entry.rank};
    }

    /** Returns the best method, or null if none has one of the names. */
    static Target find(Program program, String className, String[] names, Shape[] params)
            throws ClassNotFoundException, Mismatch {
        List<Target> targets = new ArrayList<>();
        Set<String> faults = new TreeSet<>();
        for (Program.Entry entry : program.entries) {
            int spelling = spelling(names, entry.method);
            if (spelling < 0) continue;
            boolean inNamedClass = ("." + entry.owner.replace('$', '.')).endsWith("." + className);
            for (Method method : program.overloads(entry)) {
                try {
                    targets.add(new Target(entry, method, inNamedClass, spelling, params));
                } catch (Mismatch fault) {
                    faults.add("Found " + head(method) + ": " + fault.getMessage() + ".");
                }
            }
        }
        if (targets.isEmpty() && faults.isEmpty()) return null;
        if (targets.isEmpty()) throw new Mismatch(String.join("\n", faults));
        Target best = targets.get(0);
        for (Target target : targets) {
            int order = Arrays.compare(target.merit, best.merit);
            // Reflection lists overloads in no fixed order.
            boolean winsTie = order == 0 && target != best && head(target.method).compareTo(head(best.method)) < 0;
            if (order > 0 || winsTie) best = target;
        }
        for (Target target : targets) {
            boolean isAnother = !target.entry.owner.equals(best.entry.owner) && !target.method.equals(best.method);
            if (Arrays.equals(target.merit, best.merit) && isAnother) {
                throw new Mismatch("Both " + best.entry.owner + " and " + target.entry.owner
                    + " have " + best.entry.method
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

    private static String head(Method method) {
        StringJoiner head = new StringJoiner(", ", method.getName() + "(", ")");
        for (Type type : method.getGenericParameterTypes()) head.add(Types.name(type));
        return head.toString();
    }
}
