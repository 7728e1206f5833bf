package judge_driver;

import java.util.*;
import java.util.concurrent.TimeoutException;
import java.util.regex.*;

/** What a test threw, in the fields of a language.TestEvent. It knows the libraries by name, as any may be absent. */
final class Failure {
    private static final Pattern OWN_TIME_LIMIT = Pattern.compile("execution (timed out after|exceeded timeout of) \\d");
    private static final String WRONG_EXCEPTION = "Unexpected exception, expected<(?<expected>.*)> but was<(?<got>.*)>";
    /** How assertions word a comparison: JUnit's, JUnit 4's expected=, Hamcrest's, and old and new AssertJ's. */
    private static final List<String> COMPARISONS = List.of(
        "(?<message>.*?)expected: ?(?:\\S+ ?)??<(?<expected>.*)> but was: ?(?:\\S+ ?)??<(?<got>.*)>",
        "(?<message>)" + WRONG_EXCEPTION,
        "(?<message>.*?)\nExpected: (?:is )?(?<expected>.*)\n +(?:but: was|got:) (?<got>.*)",
        "(?<message>.*?)Expecting:\\s+<(?<got>.*)>\\s+to be equal to:\\s+<(?<expected>.*)>\\s+but was not\\.",
        "(?<message>.*?)\nexpected: (?<expected>.*)\n but was: (?<got>.*)");

    String outcome = "crashed", check = "", expected = "", got = "", message = "", trace = "";

    static Failure describe(Throwable thrown, Index index) {
        Failure failure = new Failure();
        try {
            failure.read(thrown, index);
        } catch (RuntimeException | StackOverflowError unreadable) {
            // The methods of a student's own exception can throw too.
            failure.trace = thrown.getClass().getName();
        }
        return failure;
    }

    private void read(Throwable thrown, Index index) {
        String said = Events.clip(Objects.toString(thrown.getMessage(), ""));
        check = findCheck(thrown, index);
        if (Errors.isOutOfMemory(thrown)) {
            outcome = "out of memory";
        } else if (isTimeout(thrown, said)) {
            outcome = "timed out";
            message = said;
        } else if (!isAssertion(thrown, said)) {
            trace = Errors.trace(thrown);
        } else if (thrown.getClass().getName().endsWith("MultipleFailuresError") && firstFailure(thrown) != null) {
            read(firstFailure(thrown), index);
        } else {
            outcome = "failed";
            readComparison(thrown, said);
            // The cause is what the submission threw in place of the exception that was expected.
            boolean hasOwnCause = thrown.getCause() != null && !(thrown.getCause() instanceof AssertionError);
            if (hasOwnCause) trace = Errors.trace(thrown.getCause());
        }
    }

    private static boolean isTimeout(Throwable thrown, String said) {
        return thrown.getClass().getName().equals("org.junit.runners.model.TestTimedOutException")
            || thrown instanceof TimeoutException && said.contains(" timed out after ")
            || thrown instanceof AssertionError && OWN_TIME_LIMIT.matcher(said).find();
    }

    /** An assert in the student's own code is an error like any other. */
    private static boolean isAssertion(Throwable thrown, String said) {
        if (thrown.getClass() == Exception.class && said.matches(WRONG_EXCEPTION)) return true;
        StackTraceElement[] frames = thrown.getStackTrace();
        return thrown instanceof AssertionError && (frames.length == 0 || !Errors.isOwn(frames[0]));
    }

    private static Throwable firstFailure(Throwable several) {
        List<?> failures = (List<?>) ask(several, "getFailures");
        return failures == null || failures.isEmpty() ? null : (Throwable) failures.get(0);
    }

    /** Where a test calls a helper of its own, the test's line tells more than the helper's. */
    private static String findCheck(Throwable thrown, Index index) {
        String check = "";
        for (StackTraceElement frame : thrown.getStackTrace()) {
            boolean isInTest = String.valueOf(frame.getFileName()).startsWith("judge_test_");
            if (!isInTest && !check.isEmpty()) break;
            String statement = isInTest ? index.statementAt(frame) : "";
            if (!statement.isEmpty()) check = statement;
        }
        return check;
    }

    private void readComparison(Throwable thrown, String said) {
        message = said.strip();
        for (String wording : COMPARISONS) {
            Matcher found = Pattern.compile(wording, Pattern.DOTALL).matcher(said.stripTrailing());
            if (!found.matches()) continue;
            message = found.group("message").replaceFirst("(==>|[,;:])? *$", "").strip();
            expected = withoutBrackets(found.group("expected").strip());
            got = withoutBrackets(found.group("got").strip());
            break;
        }
        readValues(thrown);
        // Such as 1 and 1L, which only the message tells apart.
        if (!expected.isEmpty() && expected.equals(got)) message = said.strip();
    }

    /** Hamcrest writes <5> for 5. */
    private static String withoutBrackets(String value) { return value.replaceFirst("(?s)^<(.*)>$", "$1"); }

    /** Takes the two sides from the error where it has them, since its message may have shortened them. */
    private void readValues(Throwable thrown) {
        Object wanted = ask(thrown, "getExpected"), actual = ask(thrown, "getActual");
        if (wanted == null || actual == null) return;
        // AssertJ hands over text that it has quoted already.
        boolean quotes = !isFromAssertJ(thrown);
        if (!quotes && !expected.isEmpty() && !(wanted instanceof String)) return;
        expected = show(wanted, quotes);
        got = show(actual, quotes);
    }

    private static boolean isFromAssertJ(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        // It takes its own frames out of the trace, which JUnit does not.
        return frames.length > 0 && !frames[0].getClassName().matches("(org\\.)?junit\\..*");
    }

    /** Shows a string of JUnit 4's, or a ValueWrapper of JUnit 5's. */
    private static String show(Object side, boolean quotes) {
        if (side instanceof String) return quotes ? quote((String) side) : (String) side;
        String text = String.valueOf(ask(side, "getStringRepresentation"));
        return quotes && ask(side, "getType") == String.class ? quote(text) : text;
    }

    private static String quote(String text) {
        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
        return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + '"';
    }

    /** Calls a getter, or returns null if there is none. */
    private static Object ask(Object target, String getter) {
        try {
            return target.getClass().getMethod(getter).invoke(target);
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }
}
