package judge_driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.*;
import java.util.*;
import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;

/** Chooses the classes that JUnit 4 runs, which include those in the style of JUnit 3. */
final class JUnit4Adapter implements SuiteLauncher.Adapter {
    @Override public void run(Map<Class<?>, String> classes, Events events) {
        List<Class<?>> chosen = new ArrayList<>();
        Set<Class<?>> runByOthers = new HashSet<>();
        for (Class<?> type : classes.keySet()) {
            if (!hasTests(type)) continue;
            List<Class<?>> members = membersOf(type);
            // A mere list of classes adds nothing, since every class of the suite is run anyway.
            if (!members.isEmpty() && !hasSetUp(type)) continue;
            chosen.add(type);
            addMembers(type, runByOthers);
        }
        chosen.removeAll(runByOthers);
        for (Class<?> type : chosen) {
            String name = classes.get(type);
            if (!events.mustSkip(name)) new JUnit4Run(name, classes, events).run(type);
            // JUnit 5 runs next, and may find tests of its own in the same class.
            classes.put(type, name + "(JUnit 5)");
        }
    }

    private static boolean hasTests(Class<?> type) {
        RunWith runner = type.getAnnotation(RunWith.class);
        // That runner only leads to JUnit 5, which has its own turn.
        if (runner != null) return !runner.value().getName().equals("org.junit.platform.runner.JUnitPlatform");
        if (hasAnnotated(type, Test.class)) return true;
        if (!junit.framework.TestCase.class.isAssignableFrom(type)) return false;
        for (Method method : type.getMethods()) if (method.getName().startsWith("test")) return true;
        return false;
    }

    private static boolean hasSetUp(Class<?> type) {
        return hasAnnotated(type, BeforeClass.class) || hasAnnotated(type, AfterClass.class)
            || hasAnnotated(type, ClassRule.class);
    }

    private static boolean hasAnnotated(Class<?> type, Class<? extends Annotation> annotation) {
        for (; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) if (method.isAnnotationPresent(annotation)) return true;
            for (Field field : type.getDeclaredFields()) if (field.isAnnotationPresent(annotation)) return true;
        }
        return false;
    }

    /** Returns the classes that a class runs in place of tests of its own. */
    private static List<Class<?>> membersOf(Class<?> type) {
        Suite.SuiteClasses listed = type.getAnnotation(Suite.SuiteClasses.class);
        if (listed != null) return List.of(listed.value());
        RunWith runner = type.getAnnotation(RunWith.class);
        return runner != null && runner.value() == Enclosed.class ? List.of(type.getClasses()) : List.of();
    }

    private static void addMembers(Class<?> type, Set<Class<?>> found) {
        for (Class<?> member : membersOf(type)) if (found.add(member)) addMembers(member, found);
    }
}
