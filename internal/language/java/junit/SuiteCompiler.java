package judge_driver;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;
import javax.lang.model.element.*;
import javax.lang.model.util.*;
import javax.tools.*;

/** Compiles a submission with a suite into a jar, and writes the suite's Index. Arguments: SOURCES OUTPUT FLAG... */
final class SuiteCompiler {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final Compiler.Classes classes;
    private final List<Compiler.Source> sources;
    private final List<String> flags;
    private final Index index = new Index();

    private SuiteCompiler(List<Compiler.Source> sources, List<String> flags) throws IOException {
        this.sources = sources;
        this.flags = flags;
        classes = new Compiler.Classes(javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8));
    }

    public static void main(String[] args) throws IOException {
        List<String> flags = new ArrayList<>(Arrays.asList(args).subList(2, args.length));
        flags.add("-proc:none");
        SuiteCompiler compiler = new SuiteCompiler(Compiler.readSources(Paths.get(args[0])), flags);
        try {
            compiler.prepare();
        } catch (Mismatch fault) {
            System.err.println(fault.getMessage());
            System.exit(1);
        }
        if (!compiler.compile()) System.exit(1);
        compiler.writeJar(Paths.get(args[1], "program.jar"));
        compiler.index.write(Paths.get(args[1], "index.bin"));
    }

    /** Fits the student's files to the tests. No edit moves a line, so messages still point at the right one. */
    private void prepare() throws IOException, Mismatch {
        List<Compiler.Source> nodes = Supplied.takeNodes(sources);
        JavacTask task = (JavacTask) javac.getTask(new StringWriter(), classes, null, flags, null, sources);
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        List<Unit> student = new ArrayList<>(), instructor = new ArrayList<>();
        for (CompilationUnitTree tree : task.parse()) {
            Unit unit = new Unit(Compiler.original(tree.getSourceFile(), sources), tree, positions);
            (unit.source.own ? student : instructor).add(unit);
            if (unit.source.isTest) new StatementFinder(unit, index).scan(tree, null);
        }
        KnownClasses known = new KnownClasses(classes, instructor);
        new Packages(known, student, instructor).moveToWhereTestsLook();
        new Impostors(known, student, instructor).remove();
        for (Unit unit : student) unit.applyEdits();
        for (Unit unit : instructor) unit.applyEdits();
        Supplied.place(javac, classes, flags, sources, nodes);
    }

    private boolean compile() {
        JavacTask task = (JavacTask) javac.getTask(null, classes, null, flags, null, sources);
        task.addTaskListener(new TaskListener() {
            @Override public void finished(TaskEvent event) {
                if (event.getKind() != TaskEvent.Kind.ANALYZE || event.getTypeElement() == null) return;
                boolean isTest = Compiler.original(event.getSourceFile(), sources).isTest;
                if (isTest) listClasses(event.getTypeElement(), task.getElements());
            }
        });
        return task.call();
    }

    /** Lists a class and its static members, as far as JUnit could make objects of them. */
    private void listClasses(TypeElement type, Elements elements) {
        if (!type.getModifiers().contains(Modifier.ABSTRACT)) index.classes.add(elements.getBinaryName(type).toString());
        for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
            if (member.getModifiers().contains(Modifier.STATIC)) listClasses(member, elements);
        }
    }

    private void writeJar(Path target) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, ByteArrayOutputStream> made : classes.made.entrySet()) {
                jar.putNextEntry(new ZipEntry(made.getKey().replace('.', '/') + ".class"));
                made.getValue().writeTo(jar);
            }
        }
    }
}
