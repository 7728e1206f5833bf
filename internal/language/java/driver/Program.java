package judge_driver;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;

/** A compiled submission, and the loader of its classes and of those in the problem's jars. */
final class Program extends URLClassLoader {
    /** The system property that lists the jars. */
    static final String JARS = "judge.jars";

    /** A method that the class owner has, from itself or from the superclass declarer. */
    static final class Entry {
        final String owner, declarer, method;
        final int rank;

        Entry(String owner, String declarer, String method, int rank) {
            this.owner = owner;
            this.declarer = declarer;
            this.method = method;
            this.rank = rank;
        }

        void write(DataOutput out) throws IOException {
            out.writeUTF(owner);
            out.writeUTF(declarer);
            out.writeUTF(method);
            out.writeInt(rank);
        }
    }

    final List<Entry> entries;
    /** Whether its cases may share a process. */
    final boolean canShare;
    private final Map<String, byte[]> classes;
    private final Map<String, Class<?>> named = new HashMap<>();
    private final Set<Class<?>> initialised = new HashSet<>();
    private final Map<Class<?>, Object> instances = new HashMap<>();

    Program(String path) throws IOException {
        super(new URL[0]);
        entries = new ArrayList<>();
        classes = new HashMap<>();
        for (File jar : paths(JARS)) addURL(jar.toURI().toURL());
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(path)))) {
            for (int n = in.readInt(); n > 0; n--) {
                entries.add(new Entry(in.readUTF(), in.readUTF(), in.readUTF(), in.readInt()));
            }
            for (int n = in.readInt(); n > 0; n--) classes.put(in.readUTF(), in.readNBytes(in.readInt()));
            canShare = in.readBoolean();
        }
        setDefaultAssertionStatus(true);
    }

    /** Makes another loader of a program that has no jars. It has loaded nothing yet. */
    Program(Program compiled) {
        super(new URL[0]);
        entries = compiled.entries;
        classes = compiled.classes;
        canShare = compiled.canShare;
        setDefaultAssertionStatus(true);
    }

    /** Reads a system property that is written as a class path is. */
    static List<File> paths(String property) {
        List<File> paths = new ArrayList<>();
        for (String path : System.getProperty(property, "").split(":")) if (!path.isEmpty()) paths.add(new File(path));
        return paths;
    }

    @Override protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }

    List<Method> overloads(Entry entry) throws ClassNotFoundException {
        List<Method> found = new ArrayList<>();
        for (Method method : loadClass(entry.declarer).getDeclaredMethods()) {
            boolean isWritten = !method.isSynthetic() && !Modifier.isAbstract(method.getModifiers());
            if (method.getName().equals(entry.method) && isWritten) found.add(method);
        }
        return found;
    }

    /** Reports whether a class's binary name ends in a name, which may have the package or the outer class too. */
    static boolean hasName(String binaryName, String name) {
        return ("." + binaryName.replace('$', '.')).endsWith("." + name);
    }

    /** Returns the class with the first of some names that any has, or null. */
    Class<?> namedClass(String[] names) throws Mismatch {
        for (String name : names) {
            if (!named.containsKey(name)) named.put(name, chooseClass(name));
            if (named.get(name) != null) return named.get(name);
        }
        return null;
    }

    /** Prefers a class that is not nested, and then the widest access. */
    private Class<?> chooseClass(String name) throws Mismatch {
        TreeMap<Integer, TreeSet<String>> byRank = new TreeMap<>();
        try {
            for (String binaryName : classes.keySet()) {
                if (!hasName(binaryName, name)) continue;
                Class<?> type = loadClass(binaryName);
                int rank = (type.isMemberClass() ? 0 : 10) + Target.access(type.getModifiers());
                byRank.putIfAbsent(rank, new TreeSet<>());
                byRank.get(rank).add(binaryName);
            }
            if (byRank.isEmpty()) return loadClass(name); // from a jar
            TreeSet<String> best = byRank.lastEntry().getValue();
            if (best.size() == 1) return loadClass(best.first());
            throw new Mismatch("Both " + best.first() + " and " + best.last() + " are called " + name + ". Keep one.");
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    boolean isNamedInstance(Object object, String[] names) throws Mismatch {
        Class<?> type = namedClass(names);
        return type != null && type.isInstance(object);
    }

    Set<String> classNames() {
        Set<String> names = new TreeSet<>();
        for (String binaryName : classes.keySet()) names.add(binaryName.replace('$', '.'));
        return names;
    }

    void initialise(Class<?> type) throws ClassNotFoundException {
        if (initialised.add(type)) Class.forName(type.getName(), true, this);
    }

    /** Initialises a class, and returns the object to call its method on, if that needs one. */
    Object receiver(Class<?> owner, Method method) throws ReflectiveOperationException, Mismatch {
        initialise(owner);
        return Modifier.isStatic(method.getModifiers()) ? null : instance(owner, method.getName());
    }

    /** Returns the one object of a class that is made for those of its members that are not static. */
    Object instance(Class<?> type, String member) throws ReflectiveOperationException, Mismatch {
        if (instances.containsKey(type)) return instances.get(type);
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instances.put(type, constructor.newInstance());
            return instances.get(type);
        } catch (NoSuchMethodException absent) {
            throw new Mismatch(member + " must be static, or " + type.getName()
                + " needs a constructor with no parameters.");
        }
    }
}
