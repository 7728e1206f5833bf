package judge_driver;

import java.io.*;
import java.nio.file.*;
import java.util.*;

/** What the compiler tells the runner about a suite: its classes and its statements. */
final class Index {
    static final class Statement {
        final String file, text;
        final int firstLine, lastLine;

        Statement(String file, int firstLine, int lastLine, String text) {
            this.file = file;
            this.firstLine = firstLine;
            this.lastLine = lastLine;
            this.text = text;
        }
    }

    /** The binary names of the classes that may hold tests. None is the student's. */
    final Set<String> classes = new TreeSet<>();
    /** A statement comes before those within it. */
    final List<Statement> statements = new ArrayList<>();

    static Index read(String path) throws IOException {
        Index index = new Index();
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(path)))) {
            for (int n = in.readInt(); n > 0; n--) index.classes.add(in.readUTF());
            for (int n = in.readInt(); n > 0; n--) {
                index.statements.add(new Statement(in.readUTF(), in.readInt(), in.readInt(), in.readUTF()));
            }
        }
        return index;
    }

    void write(Path path) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
            out.writeInt(classes.size());
            for (String name : classes) out.writeUTF(name);
            out.writeInt(statements.size());
            for (Statement statement : statements) {
                out.writeUTF(statement.file);
                out.writeInt(statement.firstLine);
                out.writeInt(statement.lastLine);
                out.writeUTF(statement.text);
            }
        }
    }

    /** Returns the innermost statement around a frame's line, or the outermost of several that start on one line. */
    String statementAt(StackTraceElement frame) {
        Statement best = null;
        int line = frame.getLineNumber();
        for (Statement statement : statements) {
            if (!statement.file.equals(frame.getFileName())) continue;
            if (line < statement.firstLine || line > statement.lastLine) continue;
            if (best == null || statement.firstLine > best.firstLine) best = statement;
        }
        return best == null ? "" : best.text;
    }
}
