package judge_driver;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Compiles a submission into the one file that Program reads. Arguments: SOURCES OUTPUT main|call FLAG... */
final class Compiler {
    /** A file that may hold a public class of any name. */
    static final class Source extends SimpleJavaFileObject {
        final boolean own, isTest, isNode;
        final String name, stem;
        String text;

        Source(Path folder, String[] fields) throws IOException {
            super(URI.create("source:/" + fields[1]), Kind.SOURCE);
            own = fields[0].equals("own");
            isTest = fields[0].equals("test");
            isNode = fields[0].equals("node");
            name = fields[1];
            stem = fields[2];
            text = new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8);
        }

        private Source(Source node, String home, String text) {
            super(URI.create("source:/in/" + home + "/" + node.name), Kind.SOURCE);
            own = false;
            isTest = false;
            isNode = true;
            name = node.name;
            stem = node.stem;
            this.text = text;
        }

        /** Returns the source of a node for one package. */
        Source copy(String home, String text) { return new Source(this, home, text); }

        @Override public String getName() { return name; }
        @Override public CharSequence getCharContent(boolean lenient) { return text; }
        @Override public boolean isNameCompatible(String name, Kind kind) {
            return kind == Kind.SOURCE && !name.endsWith("-info");
        }
    }

    /** Keeps classes in memory, where names that differ only in case stay apart. */
    static final class Classes extends ForwardingJavaFileManager<StandardJavaFileManager> {
        final Map<String, ByteArrayOutputStream> made = new TreeMap<>();

        Classes(StandardJavaFileManager files) throws IOException {
            super(files);
            files.setLocation(StandardLocation.CLASS_PATH, Program.paths(Program.JARS));
            // Without these, the compiler would take source files and plug-ins from the jars too.
            files.setLocation(StandardLocation.SOURCE_PATH, List.of());
            files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
        }

        @Override public JavaFileObject getJavaFileForOutput(
                Location where, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
                @Override public OutputStream openOutputStream() {
                    made.put(name, new ByteArrayOutputStream());
                    return made.get(name);
                }
            };
        }
    }

    public static void main(String[] args) throws IOException {
        List<Source> sources = readSources(Paths.get(args[0]));
        List<String> flags = new ArrayList<>(Arrays.asList(args).subList(3, args.length));
        flags.add("-proc:none");
        // A Structure goes by the names of a constructor's parameters.
        if (args[2].equals("call")) flags.add("-parameters");

        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        Classes classes = new Classes(javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8));
        List<Source> nodes = Supplied.takeNodes(sources);
        if (!sources.get(sources.size() - 1).own) {
            sharePackage((JavacTask) javac.getTask(new StringWriter(), classes, null, flags, null, sources), sources);
        }
        Supplied.place(javac, classes, flags, sources, nodes);
        JavacTask task = (JavacTask) javac.getTask(null, classes, null, flags, null, sources);
        Entries entries = new Entries(task.getElements());
        task.addTaskListener(new TaskListener() {
            @Override public void finished(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.ANALYZE) {
                    entries.add(event.getTypeElement(), original(event.getSourceFile(), sources));
                }
            }
        });
        if (!task.call()) System.exit(1);

        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(args[1])))) {
            entries.write(out, args[2].equals("main"));
            out.writeInt(classes.made.size());
            for (Map.Entry<String, ByteArrayOutputStream> made : classes.made.entrySet()) {
                out.writeUTF(made.getKey());
                out.writeInt(made.getValue().size());
                made.getValue().writeTo(out);
            }
            out.writeBoolean(args[2].equals("call") && Sharing.isFit(classes.made.values()));
        } catch (Mismatch fault) {
            System.err.println(fault.getMessage());
            System.exit(1);
        }
    }

    static List<Source> readSources(Path folder) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve("sources.txt"))) {
            sources.add(new Source(folder, line.split("\t", -1)));
        }
        return sources;
    }

    /** The compiler hands files back in wrappers of its own. */
    static Source original(JavaFileObject wrapped, List<Source> sources) {
        for (Source source : sources) if (source.toUri().equals(wrapped.toUri())) return source;
        throw new IllegalStateException(wrapped + " is not part of the submission");
    }

    /** Moves modules that have no package into the student's one package, which could not see them otherwise. */
    private static void sharePackage(JavacTask task, List<Source> sources) throws IOException {
        Set<String> packages = new HashSet<>();
        List<Source> loose = new ArrayList<>();
        for (CompilationUnitTree unit : task.parse()) {
            Source source = original(unit.getSourceFile(), sources);
            if (source.own) {
                packages.add(unit.getPackageName() == null ? "" : "package " + unit.getPackageName() + "; ");
            } else if (unit.getPackageName() == null) {
                loose.add(source);
            }
        }
        if (packages.size() != 1) return;
        for (Source module : loose) module.text = packages.iterator().next() + module.text;
    }
}
