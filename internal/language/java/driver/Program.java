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

    final List<Entry> entries = new ArrayList<>();
    private final Map<String, byte[]> classes = new HashMap<>();

    Program(String path) throws IOException {
        super(new URL[0]);
        for (File jar : paths(JARS)) addURL(jar.toURI().toURL());
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(path)))) {
            for (int n = in.readInt(); n > 0; n--) {
                entries.add(new Entry(in.readUTF(), in.readUTF(), in.readUTF(), in.readInt()));
            }
            for (int n = in.readInt(); n > 0; n--) classes.put(in.readUTF(), in.readNBytes(in.readInt()));
        }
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

    /** Initialises a class, and returns the object to call its method on, if that needs one. */
    Object receiver(Entry entry, Method method) throws ReflectiveOperationException, Mismatch {
        Class<?> owner = Class.forName(entry.owner, true, this);
        method.setAccessible(true);
        if (Modifier.isStatic(method.getModifiers())) return null;
        try {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException absent) {
            throw new Mismatch(entry.method + " must be static, or " + entry.owner
                + " needs a constructor with no parameters.");
        }
    }
}
