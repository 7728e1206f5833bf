package judge_driver;

import java.io.*;
import java.util.*;

/** Runs a suite. Arguments: INDEX ADAPTER... */
final class SuiteLauncher {
    /** Runs those of a suite's classes that are written for one version of JUnit. */
    interface Adapter {
        /** Each class comes with the name that it goes by. */
        void run(Map<Class<?>, String> classes, Events events);
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        System.setErr(new Errors());
        HeapWatch.begin();
        Index index = Index.read(args[0]);
        Events events = new Events(
            index, new FileInputStream(Launcher.descriptor(4)), new FileOutputStream(Launcher.descriptor(3)));
        try {
            run(index, events, Arrays.copyOfRange(args, 1, args.length));
        } catch (Throwable thrown) {
            // JUnit 5 lets an OutOfMemoryError through.
            Errors.endIfOutOfMemory(thrown);
            events.fail("", thrown);
        }
        // Neither a thread that was left running nor a shutdown hook may hold up the end.
        Runtime.getRuntime().halt(0);
    }

    private static void run(Index index, Events events, String[] adapters) throws ReflectiveOperationException {
        Map<Class<?>, String> classes = new LinkedHashMap<>();
        for (String name : index.classes) {
            Class<?> loaded = Class.forName(name, false, SuiteLauncher.class.getClassLoader());
            classes.put(loaded, nameOf(name, index.classes));
        }
        for (String name : adapters) {
            // An adapter is only compiled if its version of JUnit is there.
            Object adapter = Class.forName("judge_driver." + name).getDeclaredConstructor().newInstance();
            ((Adapter) adapter).run(classes, events);
        }
    }

    /** A class goes by its name without the package, unless that is another's too. */
    private static String nameOf(String binaryName, Set<String> all) {
        String name = withoutPackage(binaryName);
        int sharing = 0;
        for (String other : all) if (withoutPackage(other).equals(name)) sharing++;
        return sharing > 1 ? binaryName : name;
    }

    static String withoutPackage(String binaryName) { return binaryName.substring(binaryName.lastIndexOf('.') + 1); }
}
