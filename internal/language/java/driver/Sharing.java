package judge_driver;

import java.io.*;
import java.util.*;

/** Decides whether a submission's cases may share a process. They may if it uses nothing but what is Harmless. */
final class Sharing {
    private final Map<String, ClassFile> own = new HashMap<>();

    static boolean isFit(Collection<ByteArrayOutputStream> classes) {
        Sharing sharing = new Sharing();
        try {
            for (ByteArrayOutputStream code : classes) {
                ClassFile type = new ClassFile(code.toByteArray());
                sharing.own.put(type.name, type);
            }
        } catch (IOException newerFormat) {
            return false;
        }
        for (ClassFile type : sharing.own.values()) if (!sharing.isFit(type)) return false;
        return !HashOrder.mayMatter(sharing.own);
    }

    private boolean isFit(ClassFile type) {
        if (type.hasNativeMethod || type.declares("finalize", "()V")) return false;
        if (!own.containsKey(type.superclass) && !Harmless.canBeExtended(type.superclass)) return false;
        for (String name : type.interfaces) {
            if (!own.containsKey(name) && !Harmless.canBeExtended(name)) return false;
        }
        for (String used : type.usedClasses) {
            boolean isArray = used.startsWith("[");
            if (isArray ? !namesOnlyKnownClasses(used) : !isKnown(used)) return false;
        }
        for (ClassFile.Member used : type.usedMembers) if (!isFit(used.owner, used)) return false;
        return implementsHarmlessly(type, type);
    }

    /** An interface of the submission's could be a way to a method that a class inherits from the library. */
    private boolean implementsHarmlessly(ClassFile type, ClassFile subtype) {
        for (String name : subtype.interfaces) {
            ClassFile implemented = own.get(name);
            if (implemented == null) continue;
            for (ClassFile.Member member : implemented.declared) if (!isFit(type.name, member)) return false;
            if (!implementsHarmlessly(type, implemented)) return false;
        }
        return true;
    }

    /** Judges a member as it is reached through a class, which may have inherited it. */
    private boolean isFit(String owner, ClassFile.Member member) {
        while (own.containsKey(owner)) {
            if (own.get(owner).declares(member.name, member.descriptor)) return true;
            owner = own.get(owner).superclass;
        }
        // It may come from an interface instead. What no class may offer is refused under any owner.
        if (owner.startsWith("[")) owner = "java/lang/Object";
        if (Harmless.isBootstrap(owner, member.name)) return true;
        return Harmless.hasMember(owner, member.name, member.descriptor) && namesOnlyKnownClasses(member.descriptor);
    }

    private boolean isKnown(String name) { return own.containsKey(name) || Harmless.hasClass(name); }

    private boolean namesOnlyKnownClasses(String descriptor) {
        for (int start = descriptor.indexOf('L'); start >= 0; ) {
            int end = descriptor.indexOf(';', start);
            if (!isKnown(descriptor.substring(start + 1, end))) return false;
            start = descriptor.indexOf('L', end);
        }
        return true;
    }
}
