package judge_driver;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Follows a language.Script, and answers each of its calls with a line that is a language.Reply. */
final class Script {
    /** A trace takes far longer to write than a step to run, and most errors of a long script are expected. */
    private static final int TRACED_ERRORS = 200;
    /** The number that stands for no object. */
    private static final int NONE = -1;
    /** There is just one, since a descriptor keeps every stream that was made of it. */
    static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);

    private final Request in;
    private final Reply out;
    private final Encoder encoder;
    private final PrintStream stdout = System.out;
    private final Context context;
    private final byte[] marker;
    private final int mostItems;
    private final Callee[] callees;
    private int errors;

    Script(Program program, InputStream request, OutputStream replies) throws IOException, ClassNotFoundException {
        in = new Request(request);
        out = new Reply(replies);
        encoder = new Encoder(out);
        context = new Context(program, in);
        marker = in.text().getBytes(StandardCharsets.UTF_8);
        mostItems = in.count();
        callees = new Callee[in.count()];
        for (int i = 0; i < callees.length; i++) callees[i] = new Callee(in);
        if (context.prefersInteger && Functions.fixLong(program, callees)) context.prefersInteger = false;
    }

    void follow() throws IOException, ReflectiveOperationException {
        int calls = in.count();
        boolean goesOn = true;
        for (int i = 0; i < calls && goesOn && hasNeededObjects(); i++) {
            try {
                goesOn = call(i == 0);
            } catch (Mismatch fault) {
                out.raw("{\"mismatch\":").text(fault.getMessage());
                goesOn = false;
            }
            flushPrints();
            out.raw("}\n").flush();
        }
    }

    private boolean hasNeededObjects() throws IOException {
        for (int n = in.count(); n > 0; n--) if (context.objects[in.count()] == null) return false;
        return true;
    }

    /** Makes the next call, and writes its reply but for the end. Returns false if there is nothing to call. */
    private boolean call(boolean isFirst) throws IOException, ReflectiveOperationException, Mismatch {
        Callee callee = callees[in.count()];
        int object = in.count();
        int makes = in.count();
        context.receiver = object == NONE ? null : context.objects[object];
        if (!isFirst) mark();
        Target target = callee.target(context, context.receiver);
        if (target == null) {
            writeMissing(callee);
            return false;
        }
        Object[] args = new Object[callee.params.length];
        for (int i = 0; i < args.length; i++) args[i] = target.decoders[i].read(in);
        Object receiver = target.prepare(context);
        // What the submission prints while it is loaded is not judged.
        if (isFirst) mark();
        Object returned;
        try {
            returned = target.invoke(receiver, args);
            if (callee.result.kind == Shape.Kind.ITERABLE) returned = Items.take(returned, mostItems);
        } catch (InvocationTargetException wrapper) {
            writeError(wrapper.getCause());
            return true;
        }
        if (makes != NONE && context.program.isNamedInstance(returned, callee.result.names)) {
            context.objects[makes] = returned;
            out.raw("{\"made\":true");
        } else if (target.isVoid() || callee.isMethod && callee.result.kind == Shape.Kind.VOID) {
            out.raw("{\"void\":true");
        } else {
            out.raw("{\"return\":");
            encoder.write(callee.result, returned);
        }
        writeChanged(callee, args);
        return true;
    }

    private void mark() throws IOException {
        if (marker.length == 0) return;
        flushPrints();
        STDOUT.write(marker);
    }

    private void writeMissing(Callee callee) throws IOException {
        Collection<String> found;
        if (callee.isMethod) found = Members.methodNames(context.receiver.getClass());
        else if (callee.isConstructor) found = context.program.classNames();
        else found = Functions.names(context.program);
        out.raw("{\"missing\":[");
        String comma = "";
        for (String name : found) {
            out.raw(comma).text(name);
            comma = ",";
        }
        out.raw("]");
    }

    private void writeError(Throwable thrown) throws IOException {
        Errors.endIfOutOfMemory(thrown);
        errors++;
        String trace = errors <= TRACED_ERRORS ? Errors.trace(thrown) : Errors.title(thrown);
        out.raw("{\"error\":{\"types\":[").text(thrown.getClass().getName());
        out.raw("],\"message\":").text(Objects.toString(thrown.getMessage(), ""));
        out.raw(",\"trace\":").text(trace).raw("}");
    }

    private void writeChanged(Callee callee, Object[] args) throws IOException, IllegalAccessException {
        boolean isOpen = false;
        for (int i = 0; i < args.length; i++) {
            if (callee.changed[i].isEmpty()) continue;
            out.raw(isOpen ? "," : ",\"args\":{").text(callee.changed[i]).raw(":");
            encoder.write(callee.params[i], args[i]);
            isOpen = true;
        }
        if (isOpen) out.raw("}");
    }

    private void flushPrints() {
        if (System.out != null) System.out.flush();
        stdout.flush();
    }
}
