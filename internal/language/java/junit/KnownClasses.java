package judge_driver;

import com.sun.source.tree.ClassTree;
import java.io.IOException;
import java.util.*;
import javax.tools.*;

/** The classes that there are without the submission: the instructor's, the jars' and the JDK's. */
final class KnownClasses {
    private final JavaFileManager files;
    private final Set<String> inSource = new HashSet<>(), sourcePackages = new HashSet<>();

    KnownClasses(JavaFileManager files, List<Unit> instructor) {
        this.files = files;
        for (Unit unit : instructor) {
            sourcePackages.add(unit.packageName);
            for (ClassTree type : unit.topClasses) inSource.add(Unit.qualify(unit.packageName, type.getSimpleName()));
        }
    }

    boolean isInSource(String name) { return inSource.contains(name); }

    boolean has(String name) throws IOException {
        return isInSource(name)
            || files.getJavaFileForInput(StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS) != null
            || isInJdk(name);
    }

    boolean hasPackage(String name) throws IOException {
        if (name.startsWith("java.") || name.startsWith("javax.") || sourcePackages.contains(name)) return true;
        Set<JavaFileObject.Kind> kinds = Set.of(JavaFileObject.Kind.CLASS);
        return files.list(StandardLocation.CLASS_PATH, name, kinds, false).iterator().hasNext();
    }

    private static boolean isInJdk(String name) {
        try {
            Class.forName(name, false, ClassLoader.getPlatformClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
