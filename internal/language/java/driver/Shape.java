package judge_driver;

import java.io.IOException;

/** A type as the problem declares it. */
final class Shape {
    enum Kind { VOID, INT, FLOAT, BOOL, STRING, LIST, SET, MAP, TUPLE, OPTIONAL }

    final Kind kind;
    final Shape[] args;

    Shape(Request in) throws IOException {
        kind = kindOf(in.text());
        args = new Shape[in.count()];
        for (int i = 0; i < args.length; i++) args[i] = new Shape(in);
    }

    private static Kind kindOf(String name) {
        for (Kind kind : Kind.values()) if (kind.name().equalsIgnoreCase(name)) return kind;
        return name.equals("sequence") ? Kind.LIST : Kind.VOID;
    }
}
