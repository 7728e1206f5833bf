package judge_driver;

import java.io.IOException;
import java.lang.reflect.Modifier;

/** What the calls of one script share. */
final class Context {
    final Program program;
    /** The class in which the problem expects its functions, or "". */
    final String className;
    /** The objects that calls have made, by their numbers. */
    final Object[] objects;
    /**
     * Whether a type variable gets an int as an Integer, and not as a Long. That is decided for the whole script, since
     * the two can be neither compared nor equal.
     */
    boolean prefersInteger;
    /** The object whose method is being called, or null. */
    Object receiver;

    Context(Program program, Request in) throws IOException {
        this.program = program;
        className = in.text();
        objects = new Object[in.count()];
        prefersInteger = in.flag();
    }

    /** Reports whether a class is nested but not static. Its constructors then take an outer object first. */
    static boolean isInner(Class<?> type) { return type.isMemberClass() && !Modifier.isStatic(type.getModifiers()); }

    Object outerObject(Class<?> inner) throws ReflectiveOperationException, Mismatch {
        Class<?> outer = inner.getEnclosingClass();
        return outer.isInstance(receiver) ? receiver : program.instance(outer, inner.getSimpleName());
    }
}
