package judge_driver;

import java.io.IOException;
import java.util.*;

/** A function, a constructor or a method, as the problem declares it. */
final class Callee {
    final boolean isConstructor, isMethod;
    /** What it may be called, the best name first, and what a field that stands for it may be called. */
    final String[] names, fieldNames;
    final Shape result;
    final Shape[] params;
    /** The name of each parameter whose value is reported after the call, and "" for the others. */
    final String[] changed;
    /** What has been found for it, by the class of the object that it was called on. */
    private final Map<Class<?>, Target> targets = new HashMap<>();

    Callee(Request in) throws IOException {
        isConstructor = in.flag();
        isMethod = in.flag();
        names = in.texts();
        fieldNames = in.texts();
        result = new Shape(in);
        params = new Shape[in.count()];
        changed = new String[params.length];
        for (int i = 0; i < params.length; i++) {
            params[i] = new Shape(in);
            changed[i] = in.text();
        }
    }

    /** Returns what to call, or null if the submission has nothing of the name. Only a method has a receiver. */
    Target target(Context context, Object receiver) throws ClassNotFoundException, Mismatch {
        Class<?> type = isMethod ? receiver.getClass() : null;
        Target target = targets.get(type);
        if (target != null) return target;
        if (isMethod) target = Members.method(context, this, type);
        else if (isConstructor) target = Members.constructor(context, this);
        else target = Functions.find(context, this);
        targets.put(type, target);
        return target;
    }
}
