package judge_driver;

import java.util.*;

/**
 * Finds a program that may walk a hash table whose order depends on the process. That order could be right by luck in a
 * shared process, and wrong in a fresh one. There are two kinds of such table:
 *
 * <ul>
 * <li>Set.of, Map.of and their like take an order that is drawn as the process starts.
 * <li>Keys with no hashCode of their own, such as enums or nodes, tend to get the same codes in every fresh process,
 *     and others in a shared one. This goes by declared types, and finds the usual ways.
 * </ul>
 */
final class HashOrder {
    private static final Set<String> WALKS = Set.of("keySet", "values", "entrySet", "forEach", "toString");
    private static final Set<String> PRINTS = Set.of("print", "println", "append", "valueOf");
    private static final Set<String> FACTORIES = Set.of("of", "ofEntries", "copyOf");
    private static final Set<String> LIBRARY_ENUMS = Set.of("java/time/DayOfWeek", "java/time/Month");

    static boolean mayMatter(Map<String, ClassFile> own) {
        boolean makesDrawnSet = false, makesDrawnMap = false, makesHashSet = false, hashes = false, walksMap = false;
        boolean hasIdentitySet = false, hasIdentityMap = false, hasEnum = false, showsVariables = false;
        for (ClassFile type : own.values()) {
            for (ClassFile.Member used : type.usedMembers) {
                makesDrawnSet |= makesDrawn("Set", used);
                makesDrawnMap |= makesDrawn("Map", used);
                makesHashSet |= used.owner.equals("java/util/HashSet") || used.name.equals("toSet");
                hashes |= isHashTable(used.owner) || used.owner.equals("java/util/stream/Collectors");
                walksMap |= mayWalkMap(used);
                hasEnum |= used.owner.equals("java/lang/Enum") || LIBRARY_ENUMS.contains(used.owner);
            }
            for (String text : type.texts) {
                if (text == null) continue;
                showsVariables |= text.equals("LocalVariableTable");
                hasIdentitySet |= hasIdentityKey(text, "Set<", own);
                hasIdentityMap |= hasIdentityKey(text, "Map<", own) || hasIdentityKey(text, "Map$Entry<", own);
            }
        }
        // An enum may be a part of a record, or a stream may group by it. Without -g, no variable's type is known.
        boolean mayHideKeys = hasEnum || !showsVariables;
        boolean hasSuchSet = makesDrawnSet || hashes && hasIdentitySet || makesHashSet && mayHideKeys;
        boolean hasSuchMap = makesDrawnMap || hashes && (hasIdentityMap || mayHideKeys);
        // A set can be walked by whatever it is passed to.
        return hasSuchSet || hasSuchMap && walksMap;
    }

    /** Reports whether a method makes a Set or a Map, as kind says, whose order is drawn. An empty one has none. */
    private static boolean makesDrawn(String kind, ClassFile.Member used) {
        if (used.name.equals("toUnmodifiable" + kind)) return true;
        boolean isFactory = used.owner.equals("java/util/" + kind) && FACTORIES.contains(used.name);
        return isFactory && !used.descriptor.startsWith("()");
    }

    private static boolean mayWalkMap(ClassFile.Member used) {
        boolean takesAnyObject = used.descriptor.startsWith("(Ljava/lang/Object;)");
        if (takesAnyObject && PRINTS.contains(used.name)) return true;
        return used.owner.endsWith("Map") && WALKS.contains(used.name);
    }

    private static boolean isHashTable(String name) {
        return name.startsWith("java/util/Hash") || name.equals("java/util/IdentityHashMap");
    }

    /** Looks in a signature, such as Ljava/util/Set<LNode;>; for the type that follows each opening. */
    private static boolean hasIdentityKey(String text, String opening, Map<String, ClassFile> own) {
        for (int at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) {
            int start = at + opening.length();
            if (text.startsWith("[", start)) return true;
            int end = start;
            while (end < text.length() && text.charAt(end) != ';' && text.charAt(end) != '<') end++;
            if (text.startsWith("L", start) && hashesByIdentity(text.substring(start + 1, end), own)) return true;
        }
        return false;
    }

    private static boolean hashesByIdentity(String name, Map<String, ClassFile> own) {
        for (; own.containsKey(name); name = own.get(name).superclass) {
            if (own.get(name).declares("hashCode", "()I")) return false;
        }
        return name.equals("java/lang/Object") || name.equals("java/lang/Enum");
    }
}
