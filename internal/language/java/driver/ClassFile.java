package judge_driver;

import java.io.*;
import java.util.*;

/** What a compiled class declares and refers to. Names have slashes, as in chapter 4 of the JVM's specification. */
final class ClassFile {
    /** A method or a field. */
    static final class Member {
        final String owner, name, descriptor;

        Member(String owner, String name, String descriptor) {
            this.owner = owner;
            this.name = name;
            this.descriptor = descriptor;
        }
    }

    // The tags of the constant pool.
    private static final int UTF8 = 1, INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, FIELD = 9,
        METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12, METHOD_HANDLE = 15, METHOD_TYPE = 16, DYNAMIC = 17,
        INVOKE_DYNAMIC = 18;

    final String name, superclass;
    final List<String> interfaces = new ArrayList<>();
    final List<Member> declared = new ArrayList<>();
    /** All that its code can reach. A method reference and the bootstrap of a dynamic call are among the members. */
    final List<Member> usedMembers = new ArrayList<>();
    final List<String> usedClasses = new ArrayList<>();
    /** The texts of the pool, which include the generic types of its fields and variables. Some are null. */
    final String[] texts;
    boolean hasNativeMethod;

    /** For each constant, the others that it points to. */
    private final int[] first, second;

    ClassFile(byte[] code) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(code));
        in.skipBytes(8); // the magic number and the version
        int count = in.readUnsignedShort();
        texts = new String[count];
        first = new int[count];
        second = new int[count];
        listUses(readPool(in));
        in.skipBytes(2); // the modifiers
        name = className(in.readUnsignedShort());
        superclass = className(in.readUnsignedShort());
        for (int n = in.readUnsignedShort(); n > 0; n--) interfaces.add(className(in.readUnsignedShort()));
        readMembers(in); // the fields
        readMembers(in); // the methods
    }

    boolean declares(String name, String descriptor) {
        for (Member member : declared) {
            if (member.name.equals(name) && member.descriptor.equals(descriptor)) return true;
        }
        return false;
    }

    /** Returns the tag of each constant. */
    private int[] readPool(DataInputStream in) throws IOException {
        int[] tags = new int[texts.length];
        for (int i = 1; i < tags.length; i++) {
            tags[i] = in.readUnsignedByte();
            switch (tags[i]) {
                case UTF8:
                    texts[i] = in.readUTF();
                    break;
                case CLASS: case STRING: case METHOD_TYPE:
                    first[i] = in.readUnsignedShort();
                    break;
                case FIELD: case METHOD: case INTERFACE_METHOD: case NAME_AND_TYPE:
                    first[i] = in.readUnsignedShort();
                    second[i] = in.readUnsignedShort();
                    break;
                case METHOD_HANDLE:
                    in.skipBytes(3);
                    break;
                case INTEGER: case FLOAT: case DYNAMIC: case INVOKE_DYNAMIC:
                    in.skipBytes(4);
                    break;
                case LONG: case DOUBLE:
                    in.skipBytes(8);
                    i++; // it takes two places
                    break;
                default:
                    throw new IOException("a constant has the unknown tag " + tags[i]);
            }
        }
        return tags;
    }

    private void listUses(int[] tags) {
        for (int i = 1; i < tags.length; i++) {
            if (tags[i] == CLASS) usedClasses.add(className(i));
            if (tags[i] == FIELD || tags[i] == METHOD || tags[i] == INTERFACE_METHOD) {
                int nameAndType = second[i];
                usedMembers.add(new Member(className(first[i]), texts[first[nameAndType]], texts[second[nameAndType]]));
            }
        }
    }

    private void readMembers(DataInputStream in) throws IOException {
        for (int n = in.readUnsignedShort(); n > 0; n--) {
            hasNativeMethod |= java.lang.reflect.Modifier.isNative(in.readUnsignedShort());
            declared.add(new Member(name, texts[in.readUnsignedShort()], texts[in.readUnsignedShort()]));
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                in.skipBytes(2); // its name
                in.skipBytes(in.readInt());
            }
        }
    }

    private String className(int index) { return texts[first[index]]; }
}
