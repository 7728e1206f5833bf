package judge_driver;

import java.util.*;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.*;
import org.junit.runner.Request;
import org.junit.runner.manipulation.*;
import org.junit.runner.notification.*;
import org.junit.runner.notification.Failure;

/** Runs one class with JUnit 4, as a group, and reports its tests. */
final class JUnit4Run extends RunListener {
    private final String group;
    private final Map<Class<?>, String> classes;
    private final Events events;

    /** The names of the tests that have yet to start. Two sets of parameters can have equal descriptions. */
    private final Map<Description, Deque<String>> waiting = new HashMap<>();
    private final Map<String, Integer> timesSeen = new HashMap<>();
    private final Outcome groupOutcome = new Outcome();
    /** The test that is running, or null. */
    private String current;
    private Outcome currentOutcome;

    /** A test can fail more than once, as in its own code and then in an @After. The first failure counts. */
    private final class Outcome {
        Throwable thrown;
        String reasonToSkip;

        void add(Failure failure, boolean isAssumption) {
            if (isAssumption) reasonToSkip = String.valueOf(failure.getMessage());
            else if (thrown == null) thrown = failure.getException();
        }

        void report(String name) {
            if (thrown != null) events.fail(name, thrown);
            else if (reasonToSkip != null) events.skip(name, reasonToSkip);
            else events.pass(name);
        }
    }

    JUnit4Run(String group, Map<Class<?>, String> classes, Events events) {
        this.group = group;
        this.classes = classes;
        this.events = events;
    }

    void run(Class<?> type) {
        // Making the runner calls @Parameters, which may call the submission.
        events.start(group, "");
        Runner runner = Request.aClass(type).getRunner();
        if (!(runner instanceof ErrorReportingRunner)) nameTests(runner.getDescription(), type);
        if (waiting.isEmpty()) groupOutcome.reasonToSkip = "The class has no tests to run.";
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(this);
        if (leaveOutSkipped(runner)) runner.run(notifier);
        groupOutcome.report(group);
    }

    private void nameTests(Description description, Class<?> root) {
        for (Description child : description.getChildren()) nameTests(child, root);
        if (description.isSuite() || description.getMethodName() == null) return;
        Class<?> owner = description.getTestClass();
        boolean isMember = owner != root && classes.containsKey(owner);
        String name = isMember ? group + "." + owner.getSimpleName() : group;
        // What Parameterized puts in brackets may come from the submission's toString, so a number replaces it.
        String method = description.getMethodName().split("[\\[(]", 2)[0].strip();
        name += "." + method;
        int earlier = timesSeen.getOrDefault(name, 0);
        timesSeen.put(name, earlier + 1);
        if (earlier > 0 || !method.equals(description.getMethodName())) name += "[" + earlier + "]";
        waiting.putIfAbsent(description, new ArrayDeque<>());
        waiting.get(description).add(name);
    }

    /** Reports whether there is anything left to run. */
    private boolean leaveOutSkipped(Runner runner) {
        if (!events.hasRunBefore() || !(runner instanceof Filterable)) return true;
        Filter filter = new Filter() {
            // JUnit asks once about each test, in order. So a name that stays goes to the back of its queue.
            @Override public boolean shouldRun(Description description) {
                Deque<String> names = waiting.get(description);
                if (names == null || names.isEmpty()) return names == null;
                String name = names.remove();
                if (events.mustSkip(name)) return false;
                names.add(name);
                return true;
            }

            @Override public String describe() { return "the tests that have not run yet"; }
        };
        try {
            ((Filterable) runner).filter(filter);
            return true;
        } catch (NoTestsRemainException none) {
            return false;
        }
    }

    @Override public void testStarted(Description description) {
        current = waiting.getOrDefault(description, new ArrayDeque<>()).poll();
        currentOutcome = new Outcome();
        if (current != null) events.start(current, group);
    }

    @Override public void testFinished(Description description) {
        if (current != null) currentOutcome.report(current);
        current = null;
    }

    @Override public void testIgnored(Description description) {
        testStarted(description);
        currentOutcome.reasonToSkip = "The test is marked @Ignore.";
        testFinished(description);
    }

    @Override public void testFailure(Failure failure) { record(failure, false); }

    @Override public void testAssumptionFailure(Failure failure) { record(failure, true); }

    private void record(Failure failure, boolean isAssumption) {
        if (current != null) {
            currentOutcome.add(failure, isAssumption);
            return;
        }
        // Set-up that fails for a part of the group, such as one set of parameters, fails that part alone.
        List<Description> unstarted = new ArrayList<>();
        findWaiting(failure.getDescription(), unstarted);
        for (Description test : unstarted) {
            testStarted(test);
            currentOutcome.add(failure, isAssumption);
            testFinished(test);
        }
        if (unstarted.isEmpty()) groupOutcome.add(failure, isAssumption);
    }

    private void findWaiting(Description description, List<Description> found) {
        if (waiting.containsKey(description) && !waiting.get(description).isEmpty()) found.add(description);
        for (Description child : description.getChildren()) findWaiting(child, found);
    }
}
