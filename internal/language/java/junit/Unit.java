package judge_driver;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;

/** A parsed source file, with the names that it uses and the edits that are to be made to it. */
final class Unit {
    final Compiler.Source source;
    final CompilationUnitTree tree;
    private final SourcePositions positions;

    /** The package that it will be compiled in, which is "" for the unnamed one. */
    String packageName;
    final List<ClassTree> topClasses = new ArrayList<>();
    /** The simple names of all its classes, nested ones included. */
    final Set<String> declared = new HashSet<>();
    final Set<String> identifiers = new HashSet<>();
    /** Its names of the form a.b, in imports and elsewhere. */
    final List<MemberSelectTree> dottedNames = new ArrayList<>();

    /** Each edit under its place in the text. */
    private final Map<Integer, Edit> edits = new TreeMap<>();

    private static final class Edit {
        int end;
        String text = "";
    }

    Unit(Compiler.Source source, CompilationUnitTree tree, SourcePositions positions) {
        this.source = source;
        this.tree = tree;
        this.positions = positions;
        packageName = tree.getPackageName() == null ? "" : tree.getPackageName().toString();
        for (Tree declaration : tree.getTypeDecls()) {
            if (declaration instanceof ClassTree) topClasses.add((ClassTree) declaration);
        }
        new NameFinder().scan(tree.getImports(), null);
        new NameFinder().scan(tree.getTypeDecls(), null);
    }

    private final class NameFinder extends TreeScanner<Void, Void> {
        @Override public Void visitClass(ClassTree node, Void nothing) {
            declared.add(node.getSimpleName().toString());
            return super.visitClass(node, nothing);
        }

        @Override public Void visitIdentifier(IdentifierTree node, Void nothing) {
            identifiers.add(node.getName().toString());
            return null;
        }

        @Override public Void visitMemberSelect(MemberSelectTree node, Void nothing) {
            if (isName(node)) dottedNames.add(node);
            return super.visitMemberSelect(node, nothing);
        }
    }

    private static boolean isName(Tree node) {
        if (node instanceof MemberSelectTree) return isName(((MemberSelectTree) node).getExpression());
        return node instanceof IdentifierTree;
    }

    static String qualify(String packageName, CharSequence name) {
        return packageName.isEmpty() ? name.toString() : packageName + "." + name;
    }

    /** Returns what an import takes a name from: java.util for java.util.List. It is null for another name's import. */
    static String importedFrom(ImportTree line, String name) {
        if (!(line.getQualifiedIdentifier() instanceof MemberSelectTree)) return null;
        MemberSelectTree imported = (MemberSelectTree) line.getQualifiedIdentifier();
        return imported.getIdentifier().contentEquals(name) ? imported.getExpression().toString() : null;
    }

    /** Reports whether the file imports a name by itself, and not through a star. */
    boolean importsByName(String name) {
        for (ImportTree line : tree.getImports()) if (importedFrom(line, name) != null) return true;
        return false;
    }

    int start(Tree node) { return (int) positions.getStartPosition(tree, node); }

    int end(Tree node) { return (int) positions.getEndPosition(tree, node); }

    void insert(int place, String text) { edit(place, place, text); }

    void replace(Tree node, String text) { edit(start(node), end(node), text); }

    private void edit(int start, int end, String text) {
        if (start < 0 || end < start) return; // a syntax error has left it without a place
        edits.putIfAbsent(start, new Edit());
        Edit edit = edits.get(start);
        edit.end = Math.max(edit.end, end);
        edit.text += text;
    }

    /** Makes the edits, keeping the line ends of what they replace. An edit that lies within another is lost. */
    void applyEdits() {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (Map.Entry<Integer, Edit> entry : edits.entrySet()) {
            if (entry.getKey() < done) continue;
            edited.append(source.text, done, entry.getKey()).append(entry.getValue().text);
            done = entry.getValue().end;
            edited.append(source.text.substring(entry.getKey(), done).replaceAll("[^\n]+", ""));
        }
        source.text = edited + source.text.substring(done);
    }
}
