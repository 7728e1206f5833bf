package judge_driver;

import com.sun.source.tree.*;
import java.io.IOException;
import java.util.*;

/** Mends a package line that an IDE added or a student forgot. Classes that the tests can reach stay where they are. */
final class Packages {
    private final KnownClasses known;
    private final List<Unit> student, instructor;

    Packages(KnownClasses known, List<Unit> student, List<Unit> instructor) {
        this.known = known;
        this.student = student;
        this.instructor = instructor;
    }

    void moveToWhereTestsLook() throws IOException {
        Map<String, Set<String>> classesByPackage = new TreeMap<>();
        Set<String> written = new HashSet<>();
        for (Unit unit : student) {
            classesByPackage.putIfAbsent(unit.packageName, new TreeSet<>());
            for (ClassTree type : unit.topClasses) {
                classesByPackage.get(unit.packageName).add(type.getSimpleName().toString());
                written.add(Unit.qualify(unit.packageName, type.getSimpleName()));
            }
        }
        for (Map.Entry<String, Set<String>> entry : classesByPackage.entrySet()) {
            String target = findTarget(entry.getKey(), entry.getValue(), written);
            if (target != null) move(entry.getKey(), entry.getValue(), target);
        }
    }

    /** Returns the package in which the tests miss one of some classes, or null if those should stay. */
    private String findTarget(String current, Set<String> names, Set<String> written) throws IOException {
        String target = null;
        for (String name : names) {
            for (Unit unit : instructor) {
                List<String> places = placesSearched(unit, name);
                if (places.contains(current) && !known.isInSource(Unit.qualify(current, name))) return null;
                boolean isFound = false;
                for (String place : places) {
                    String qualified = Unit.qualify(place, name);
                    isFound |= written.contains(qualified) || known.has(qualified);
                }
                if (!isFound && !places.isEmpty()) target = places.get(0);
            }
        }
        return target;
    }

    /** Lists the packages in which a file looks for a class, with the likeliest first. It is empty if it uses none. */
    private List<String> placesSearched(Unit unit, String name) throws IOException {
        List<String> places = new ArrayList<>();
        for (MemberSelectTree dotted : unit.dottedNames) {
            if (!dotted.getIdentifier().contentEquals(name)) continue;
            String before = dotted.getExpression().toString();
            boolean looksLikePackage = before.equals(before.toLowerCase(Locale.ROOT));
            if (looksLikePackage || unit.importsByName(name)) places.add(before);
        }
        if (!unit.identifiers.contains(name) || unit.declared.contains(name) || unit.importsByName(name)) return places;
        places.add(unit.packageName);
        places.add("java.lang");
        for (ImportTree line : unit.tree.getImports()) {
            String starred = Unit.importedFrom(line, "*");
            if (starred == null || line.isStatic()) continue;
            // The import of a package that has no classes would not compile, so that must be the student's.
            places.add(known.hasPackage(starred) ? places.size() : 0, starred);
        }
        return places;
    }

    private void move(String current, Set<String> names, String target) {
        for (Unit unit : student) {
            if (unit.packageName.equals(current)) setPackage(unit, target);
            if (!current.isEmpty()) followMove(unit, current, names, target);
        }
    }

    private static void setPackage(Unit unit, String target) {
        String line = target.isEmpty() ? "" : "package " + target + "; ";
        if (unit.tree.getPackage() == null) unit.insert(0, line);
        else unit.replace(unit.tree.getPackage(), line);
        unit.packageName = target;
    }

    /** Renames the moved classes where the student's own code gives their package. */
    private static void followMove(Unit unit, String current, Set<String> names, String target) {
        for (MemberSelectTree dotted : unit.dottedNames) {
            String name = dotted.getIdentifier().toString();
            boolean isMoved = names.contains(name) || name.equals("*");
            if (isMoved && dotted.getExpression().toString().equals(current)) {
                unit.replace(dotted, Unit.qualify(target, name));
            }
        }
    }
}
