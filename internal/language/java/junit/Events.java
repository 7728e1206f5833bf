package judge_driver;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * The driver's side of language.SuiteRequest and language.TestEvent.
 * No static field may lead to this object, since the submission could then read the token.
 */
final class Events {
    private static final int LONGEST_FIELD = 4000;

    private final InputStream fromJudge;
    private final Reply toJudge;
    /** The streams as they were at the start, since tests swap them. */
    private final PrintStream out = System.out, err = System.err;
    private final Index index;
    private final Set<String> skipped = new HashSet<>();
    /** The tests and groups that are under way, the innermost first. */
    private final Deque<String> open = new ArrayDeque<>();
    private String token;

    Events(Index index, InputStream fromJudge, OutputStream toJudge) throws IOException {
        this.index = index;
        this.fromJudge = new BufferedInputStream(fromJudge);
        this.toJudge = new Reply(toJudge);
        readRequest();
    }

    /** The request has the token under its key, and one list, which has the names to skip. */
    private void readRequest() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int octet = fromJudge.read(); octet != '\n' && octet >= 0; octet = fromJudge.read()) bytes.write(octet);
        Reader request = new StringReader(bytes.toString(StandardCharsets.UTF_8));
        boolean isInList = false;
        String previous = "";
        for (int next = request.read(); next >= 0; next = request.read()) {
            if (next == '[' || next == ']') isInList = next == '[';
            if (next != '"') continue;
            String text = readString(request);
            if (isInList) skipped.add(text);
            else if (previous.equals("token")) token = text;
            previous = text;
        }
    }

    private static String readString(Reader json) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next = json.read(); next != '"' && next >= 0; next = json.read()) {
            text.append(next == '\\' ? readEscape(json) : (char) next);
        }
        return text.toString();
    }

    private static char readEscape(Reader json) throws IOException {
        int letter = json.read();
        if (letter != 'u') return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(letter));
        char[] digits = new char[4];
        json.read(digits);
        return (char) Integer.parseInt(new String(digits), 16);
    }

    boolean mustSkip(String name) { return skipped.contains(name); }

    boolean hasRunBefore() { return !skipped.isEmpty(); }

    void start(String name, String parent) {
        open.push(name);
        send("start", name, "parent", parent);
    }

    void pass(String name) {
        open.remove(name);
        send("end", name, "outcome", "passed");
    }

    void skip(String name, String reason) {
        open.remove(name);
        send("end", name, "outcome", "skipped", "message", clip(Objects.toString(reason, "")));
    }

    void fail(String name, Throwable thrown) {
        Failure failure = Failure.describe(thrown, index);
        open.remove(name);
        send("end", name, "outcome", failure.outcome, "check", failure.check, "expected", clip(failure.expected),
            "got", clip(failure.got), "message", clip(failure.message), "trace", clip(failure.trace));
        if (failure.outcome.equals("timed out")) leaveTheRest();
    }

    /**
     * JUnit cannot stop the thread of a test that has timed out, and the tests after it would be charged for its time.
     * So the process ends, through no fault of the groups that are open, and the judge starts another.
     */
    private void leaveTheRest() {
        while (!open.isEmpty()) pass(open.peek());
        Runtime.getRuntime().halt(0);
    }

    static String clip(String text) {
        return text.length() <= LONGEST_FIELD ? text : text.substring(0, LONGEST_FIELD) + "...";
    }

    /** Writes keys and their values as one event, and waits until the judge has measured. */
    private synchronized void send(String... fields) {
        out.flush();
        err.flush();
        try {
            toJudge.raw("\n").raw(token);
            for (int i = 0; i < fields.length; i += 2) {
                toJudge.raw(i == 0 ? "{" : ",").text(fields[i]).raw(":").text(fields[i + 1]);
            }
            toJudge.raw("}\n").flush();
            if (fromJudge.read() < 0) throw new EOFException();
        } catch (IOException judgeIsGone) {
            // JUnit would log an exception and go on.
            Runtime.getRuntime().halt(1);
        }
    }
}
