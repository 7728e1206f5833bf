package judge_driver;

import java.util.*;

/**
 * Finds a program that may walk a hash table whose keys have no hashCode of their own, such as enums or nodes.
 *
 * <p>A fresh process tends to give such keys the same codes every time, and a shared one gives them others. So the
 * order could be right by luck in one and wrong in the other. This goes by declared types, and finds the usual ways.
 */
final class HashOrder {
    private static final Set<String> WALKS = Set.of("keySet", "values", "entrySet", "forEach", "toString");

    static boolean mayMatter(Map<String, ClassFile> own) {
        boolean hashes = false, walksMap = false, hasSuchSet = false, hasSuchMap = false;
        for (ClassFile type : own.values()) {
            for (ClassFile.Member used : type.usedMembers) {
                hashes |= isHashTable(used.owner) || used.owner.equals("java/util/stream/Collectors");
                walksMap |= used.owner.endsWith("Map") && WALKS.contains(used.name);
            }
            for (String text : type.texts) {
                if (text == null) continue;
                // A set can be walked by whatever it is passed to.
                hasSuchSet |= hasIdentityKey(text, "Set<", own);
                hasSuchMap |= hasIdentityKey(text, "Map<", own) || hasIdentityKey(text, "Map$Entry<", own);
            }
        }
        return hashes && (hasSuchSet || hasSuchMap && walksMap);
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
