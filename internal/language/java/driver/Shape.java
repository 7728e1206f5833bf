package judge_driver;

import java.io.IOException;

/** A type as the problem declares it. */
final class Shape {
    enum Kind {
        VOID, INT, FLOAT, BOOL, STRING, LIST, SET, MAP, TUPLE, OPTIONAL, BIGINT, LINKED, TREE, ITERABLE, RECORD, OBJECT
    }

    final Kind kind;
    final Shape[] args;
    /** What the class of an object, a record or a node may be called. */
    final String[] names;
    /** What each field of a record or a node may be called. The problem's own spelling is the first. */
    final String[][] fields;

    Shape(Request in) throws IOException {
        kind = kindOf(in.text());
        names = in.texts();
        fields = new String[in.count()][];
        for (int i = 0; i < fields.length; i++) fields[i] = in.texts();
        args = new Shape[in.count()];
        for (int i = 0; i < args.length; i++) args[i] = new Shape(in);
    }

    private static Kind kindOf(String name) {
        for (Kind kind : Kind.values()) if (kind.name().equalsIgnoreCase(name)) return kind;
        return name.equals("sequence") ? Kind.LIST : Kind.VOID;
    }

    boolean isNodes() { return kind == Kind.LINKED || kind == Kind.TREE; }
}
