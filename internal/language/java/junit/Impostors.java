package judge_driver;

import com.sun.source.tree.*;
import java.io.IOException;
import java.util.*;
import java.util.zip.ZipFile;

/** Keeps a student's class from taking the place of one of the instructor's, of a test library's or of the driver's. */
final class Impostors {
    /** A class with one of these names would catch the start of org.junit.Assert and the like. */
    private static final Set<String> PACKAGE_ROOTS = Set.of("org", "junit", "java", "javax", "com");

    private final KnownClasses known;
    private final List<Unit> student, instructor;
    private final List<ZipFile> suiteJars = new ArrayList<>();

    Impostors(KnownClasses known, List<Unit> student, List<Unit> instructor) throws IOException {
        this.known = known;
        this.student = student;
        this.instructor = instructor;
        for (java.io.File jar : Program.paths("judge.suiteJars")) suiteJars.add(new ZipFile(jar));
    }

    void remove() throws IOException, Mismatch {
        for (Unit unit : student) {
            for (ClassTree type : unit.topClasses) {
                String name = type.getSimpleName().toString();
                if (PACKAGE_ROOTS.contains(name)) {
                    throw new Mismatch(unit.source.name + ": a class called " + name
                        + " would hide the packages that start with that name. Give it another name.");
                }
                if (isTaken(Unit.qualify(unit.packageName, name))) unit.replace(type, "");
                else for (Unit test : instructor) importPast(test, name);
            }
        }
    }

    private boolean isTaken(String name) {
        if (known.isInSource(name) || name.startsWith("judge_driver.") || Errors.isTestLibrary(name)) return true;
        for (ZipFile jar : suiteJars) if (jar.getEntry(name.replace('.', '/') + ".class") != null) return true;
        return false;
    }

    /**
     * A class called Test or Assertions beside the tests would win over one that they import with a star.
     * An import by name wins over both.
     */
    private void importPast(Unit test, String name) throws IOException {
        if (test.declared.contains(name) || test.importsByName(name)) return;
        for (ImportTree line : test.tree.getImports()) {
            String starred = Unit.importedFrom(line, "*");
            if (starred == null || !Errors.isTestLibrary(starred + ".") || !known.has(starred + "." + name)) continue;
            // An exercise may well ask for a class called Order or Tag, so only what tests cannot do without counts.
            if (name.matches("Test|TestCase|Before.*|After.*|Assert.*|Assum.*|\\w*Matchers?|MatcherAssert|Mockito")) {
                test.insert(test.start(line), "import " + starred + "." + name + "; ");
                return;
            }
        }
    }
}
