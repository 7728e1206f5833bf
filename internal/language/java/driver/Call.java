package judge_driver;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Answers the request on descriptor 4 with a language.Reply on 3. */
final class Call {
    private final Program program;
    private final Request in = new Request(new FileInputStream(descriptor(4)));
    private final Reply out = new Reply(new FileOutputStream(descriptor(3)));
    private final PrintStream stdout = System.out;
    private final String className, marker;
    private final String[] names, changed;
    private final Shape result;
    private final Shape[] params;

    Call(Program program) throws IOException, ReflectiveOperationException {
        this.program = program;
        className = in.text();
        names = new String[in.count()];
        for (int i = 0; i < names.length; i++) names[i] = in.text();
        marker = in.text();
        result = new Shape(in);
        params = new Shape[in.count()];
        changed = new String[params.length];
        for (int i = 0; i < params.length; i++) {
            params[i] = new Shape(in);
            changed[i] = in.text();
        }
    }

    /** A sandbox may have no /dev/fd. The manifest opens java.io for this. */
    static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        field.setInt(descriptor, number);
        return descriptor;
    }

    /** Does not return, so that no thread that was left running holds up the case. */
    void answer() throws IOException, ReflectiveOperationException {
        try {
            Target target = Target.find(program, className, names, params);
            if (target == null) missing();
            else invoke(target);
        } catch (Mismatch fault) {
            out.raw("{\"mismatch\":").text(fault.getMessage());
        }
        flushPrints();
        out.raw("}").flush();
        Runtime.getRuntime().halt(0);
    }

    private void missing() throws IOException {
        out.raw("{\"missing\":[");
        String comma = "";
        for (Program.Entry entry : program.entries) {
            if (entry.method.equals("main")) continue;
            out.raw(comma).text(entry.method);
            comma = ",";
        }
        out.raw("]");
    }

    private void invoke(Target target) throws IOException, ReflectiveOperationException, Mismatch {
        Object[] args = new Object[params.length];
        for (int i = 0; i < args.length; i++) args[i] = target.decoders[i].read(in);
        Object receiver = program.receiver(target.entry, target.method), returned;
        if (!marker.isEmpty()) {
            flushPrints();
            new FileOutputStream(FileDescriptor.out).write(marker.getBytes(StandardCharsets.UTF_8));
        }
        try {
            returned = target.method.invoke(receiver, args);
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getCause();
            Errors.endIfOutOfMemory(thrown);
            out.raw("{\"error\":{\"types\":[").text(thrown.getClass().getName());
            out.raw("],\"message\":").text(Objects.toString(thrown.getMessage(), ""));
            out.raw(",\"trace\":").text(Errors.trace(thrown)).raw("}");
            return;
        }
        Encoder encoder = new Encoder(out);
        if (target.method.getReturnType() == void.class) {
            out.raw("{\"void\":true");
        } else {
            out.raw("{\"return\":");
            encoder.write(result, returned);
        }
        out.raw(",\"args\":{");
        String comma = "";
        for (int i = 0; i < args.length; i++) {
            if (changed[i].isEmpty()) continue;
            out.raw(comma).text(changed[i]).raw(":");
            encoder.write(params[i], args[i]);
            comma = ",";
        }
        out.raw("}");
    }

    private void flushPrints() {
        if (System.out != null) System.out.flush();
        stdout.flush();
    }
}
