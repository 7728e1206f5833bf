package judge_driver;

import java.io.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.*;

/** Lists the student's methods as they are compiled, so that a run loads only the classes that it needs. */
final class Entries {
    private final Elements elements;
    private final List<Program.Entry> methods = new ArrayList<>(), mains = new ArrayList<>();
    private final Map<String, String> files = new HashMap<>();
    private final Set<String> modules = new HashSet<>();

    Entries(Elements elements) { this.elements = elements; }

    void add(TypeElement type, Compiler.Source source) {
        if (type == null) return;
        String owner = elements.getBinaryName(type).toString();
        if (!source.own) modules.add(owner);
        files.put(owner, source.name);
        for (ExecutableElement method : ElementFilter.methodsIn(elements.getAllMembers(type))) {
            if (method.getModifiers().contains(Modifier.ABSTRACT)) continue;
            if (!elements.getModuleOf(method).isUnnamed()) continue;
            String declarer = elements.getBinaryName((TypeElement) method.getEnclosingElement()).toString();
            boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
            if (!isStatic && type.getModifiers().contains(Modifier.ABSTRACT)) continue;
            int rank = 2 * rank(type, source.stem) + (declarer.equals(owner) ? 1 : 0);
            String name = method.getSimpleName().toString();
            methods.add(new Program.Entry(owner, declarer, name, rank));
            if (isMain(method)) {
                boolean classic = isStatic && !method.getParameters().isEmpty();
                mains.add(new Program.Entry(owner, declarer, name, rank + (classic ? 1000 : 0)));
            }
        }
        if (!source.own) return;
        for (TypeElement nested : ElementFilter.typesIn(type.getEnclosedElements())) add(nested, source);
    }

    /** The higher, the likelier a class is to be the solution and not a helper or a test. */
    private static int rank(TypeElement type, String stem) {
        String name = type.getSimpleName().toString();
        boolean test = name.endsWith("Test") || name.endsWith("Tests")
            || name.endsWith("Tester") || name.endsWith("Harness");
        boolean[] signs = {
            !test, !type.getNestingKind().isNested(), name.equals("Main"), name.equals("Solution"),
            type.getModifiers().contains(Modifier.PUBLIC), name.equalsIgnoreCase(stem),
        };
        int rank = 0;
        for (boolean sign : signs) rank = 2 * rank + (sign ? 1 : 0);
        return rank;
    }

    private static boolean isMain(ExecutableElement method) {
        List<? extends VariableElement> params = method.getParameters();
        boolean takesStrings = params.size() == 1
            && params.get(0).asType().toString().matches("java\\.lang\\.String(\\[]|\\.\\.\\.)");
        return method.getSimpleName().contentEquals("main") && method.getReturnType().getKind() == TypeKind.VOID
            && (params.isEmpty() || takesStrings);
    }

    void write(DataOutputStream out, boolean mainOnly) throws IOException, Mismatch {
        List<Program.Entry> entries = new ArrayList<>();
        for (Program.Entry entry : mainOnly ? mains : methods) {
            if (!modules.contains(entry.owner) && !modules.contains(entry.declarer)) entries.add(entry);
        }
        // A module's main starts the program only if the student has none.
        if (mainOnly && entries.isEmpty()) entries = mains;
        if (mainOnly) entries = List.of(best(entries));
        out.writeInt(entries.size());
        for (Program.Entry entry : entries) entry.write(out);
    }

    private Program.Entry best(List<Program.Entry> mains) throws Mismatch {
        if (mains.isEmpty()) throw new Mismatch("The program has no public static void main(String[] args).");
        Program.Entry best = mains.get(0);
        for (Program.Entry entry : mains) if (entry.rank > best.rank) best = entry;
        for (Program.Entry entry : mains) {
            if (entry.rank == best.rank && !entry.declarer.equals(best.declarer)) {
                throw new Mismatch("Both " + best.owner + " in " + files.get(best.owner)
                    + " and " + entry.owner + " in " + files.get(entry.owner)
                    + " have a main. Call the right class Main.");
            }
        }
        return best;
    }
}
