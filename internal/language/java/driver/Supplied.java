package judge_driver;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.*;
import java.util.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/** Puts ListNode and TreeNode into each package of a submission that has no class of that name. */
final class Supplied {
    private final Compiler.Classes files;
    /** The full name of each class that the sources declare and that is not private. */
    private final Set<String> declared = new TreeSet<>();
    /** For each of the student's packages, what stands before the name of a class that is in reach there. */
    private final Map<String, Set<String>> prefixes = new TreeMap<>();

    private Supplied(Compiler.Classes files) { this.files = files; }

    /** Takes the sources of the nodes out of all those that the judge has listed. */
    static List<Compiler.Source> takeNodes(List<Compiler.Source> sources) {
        List<Compiler.Source> nodes = new ArrayList<>();
        for (Compiler.Source source : sources) if (source.isNode) nodes.add(source);
        sources.removeAll(nodes);
        return nodes;
    }

    /** Adds to the sources each copy of a node that is needed. */
    static void place(JavaCompiler javac, Compiler.Classes files, List<String> flags,
            List<Compiler.Source> sources, List<Compiler.Source> nodes) throws IOException {
        if (nodes.isEmpty()) return;
        Supplied supplied = new Supplied(files);
        JavacTask task = (JavacTask) javac.getTask(new StringWriter(), files, null, flags, null, sources);
        for (CompilationUnitTree unit : task.parse()) {
            supplied.read(unit, Compiler.original(unit.getSourceFile(), sources).own);
        }
        for (String home : supplied.prefixes.keySet()) {
            for (Compiler.Source node : nodes) {
                if (!supplied.isInReach(home, node.stem)) sources.add(supplied.copy(node, home));
            }
        }
    }

    private void read(CompilationUnitTree unit, boolean isOwn) {
        String home = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
        String prefix = home.isEmpty() ? "" : home + ".";
        declare(prefix, unit.getTypeDecls());
        if (!isOwn) return;
        prefixes.putIfAbsent(home, new HashSet<>());
        prefixes.get(home).add(prefix);
        for (ImportTree line : unit.getImports()) {
            // A class in the package would hide those that come by a star. Any other import hides that class.
            String imported = line.toString().replaceAll("^import\\s+(static\\s+)?|;\\s*$", "");
            if (imported.endsWith(".*")) prefixes.get(home).add(imported.replace("*", ""));
        }
    }

    private void declare(String prefix, List<? extends Tree> members) {
        for (Tree member : members) {
            if (!(member instanceof ClassTree)) continue;
            ClassTree type = (ClassTree) member;
            if (type.getModifiers().getFlags().contains(Modifier.PRIVATE)) continue;
            declared.add(prefix + type.getSimpleName());
            declare(prefix + type.getSimpleName() + ".", type.getMembers());
        }
    }

    private boolean isInReach(String home, String name) throws IOException {
        for (String prefix : prefixes.get(home)) {
            if (declared.contains(prefix + name)) return true;
            JavaFileObject inJar =
                files.getJavaFileForInput(StandardLocation.CLASS_PATH, prefix + name, JavaFileObject.Kind.CLASS);
            if (inJar != null) return true;
        }
        return false;
    }

    /** The source of a node has each record that it holds as «Point», since only now is it known where that is. */
    private Compiler.Source copy(Compiler.Source node, String home) throws IOException {
        String text = node.text;
        for (int start = text.indexOf('«'); start >= 0; start = text.indexOf('«')) {
            String name = text.substring(start + 1, text.indexOf('»', start));
            text = text.replace("«" + name + "»", isInReach(home, name) ? name : fullName(name));
        }
        return node.copy(home, home.isEmpty() ? text : "package " + home + "; " + text);
    }

    private String fullName(String name) {
        for (String full : declared) if (full.endsWith("." + name)) return full;
        return "Object";
    }
}
