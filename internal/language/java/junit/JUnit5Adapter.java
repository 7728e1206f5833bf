package judge_driver;

import java.util.*;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.*;

/** Runs a suite's classes with JUnit 5, and reports their tests. */
final class JUnit5Adapter implements SuiteLauncher.Adapter, TestExecutionListener, PostDiscoveryFilter {
    private Map<Class<?>, String> classes;
    private Events events;

    /** The name of each test and group, by its unique id. The engine itself has none. */
    private final Map<String, String> names = new HashMap<>();
    private final Set<String> started = new HashSet<>(), parents = new HashSet<>();
    private final Deque<TestIdentifier> waitingClasses = new ArrayDeque<>();

    @Override public void run(Map<Class<?>, String> classes, Events events) {
        this.classes = classes;
        this.events = events;
        Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());
        // Names are given before any test is left out, so that they are the same in every run.
        TestPlan plan = launcher.discover(request().build());
        for (TestIdentifier engine : plan.getRoots()) nameChildren(plan, engine);
        if (events.hasRunBefore()) plan = launcher.discover(request().filters(this).build());
        for (TestIdentifier engine : plan.getRoots()) waitingClasses.addAll(plan.getChildren(engine));
        startNextClass();
        launcher.execute(plan, this);
    }

    private LauncherDiscoveryRequestBuilder request() {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            // This is the one way to add Skipper to tests that do not ask for it.
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true");
        for (Class<?> type : classes.keySet()) request.selectors(DiscoverySelectors.selectClass(type));
        return request;
    }

    private void nameChildren(TestPlan plan, TestIdentifier parent) {
        Set<TestIdentifier> children = plan.getChildren(parent);
        List<String> methods = new ArrayList<>();
        for (TestIdentifier child : children) {
            TestSource source = child.getSource().orElse(null);
            if (source instanceof MethodSource) methods.add(((MethodSource) source).getMethodName());
        }
        for (TestIdentifier child : children) {
            names.put(child.getUniqueId(), nameOf(child, methods));
            nameChildren(plan, child);
        }
    }

    /** Display names are left alone, since they need not be unique and can hold what the submission returned. */
    private String nameOf(TestIdentifier test, List<String> siblingMethods) {
        String parent = parentName(test);
        List<UniqueId.Segment> segments = UniqueId.parse(test.getUniqueId()).getSegments();
        String own = segments.get(segments.size() - 1).getValue();
        if (own.startsWith("#")) return parent + "[" + own.substring(1) + "]";

        TestSource source = test.getSource().orElse(null);
        if (source instanceof MethodSource) {
            String method = ((MethodSource) source).getMethodName();
            boolean isOverloaded = Collections.frequency(siblingMethods, method) > 1;
            return parent + "." + (isOverloaded ? own.replaceAll("(\\w+\\.)+", "") : method);
        }
        if (!parent.isEmpty()) return parent + "." + own;
        return classes.getOrDefault(((ClassSource) source).getJavaClass(), own);
    }

    private String parentName(TestIdentifier test) { return names.getOrDefault(test.getParentId().orElse(""), ""); }

    /** JUnit asks about tests alone, and then drops the groups that are left empty. */
    @Override public FilterResult apply(TestDescriptor test) {
        for (TestDescriptor at = test; at != null; at = at.getParent().orElse(null)) {
            if (events.mustSkip(names.get(at.getUniqueId().toString()))) return FilterResult.excluded("it has run");
        }
        return FilterResult.included("it has not run");
    }

    /** JUnit may make an object of a class, and so call the submission, before it says that the class has started. */
    private void startNextClass() {
        if (!waitingClasses.isEmpty()) start(waitingClasses.remove());
    }

    private void start(TestIdentifier test) {
        String name = names.get(test.getUniqueId());
        if (started.add(name)) events.start(name, parentName(test));
    }

    @Override public void dynamicTestRegistered(TestIdentifier test) {
        names.put(test.getUniqueId(), nameOf(test, List.of()));
        parents.add(parentName(test));
    }

    /** Reports whether a test has a name, and is not part of what was over before this run. */
    private boolean isReported(TestIdentifier test) {
        String name = names.get(test.getUniqueId());
        String parent = parentName(test);
        return name != null && !events.mustSkip(name) && (parent.isEmpty() || started.contains(parent));
    }

    @Override public void executionStarted(TestIdentifier test) {
        Skipper.isSkipping = !isReported(test);
        if (!isReported(test)) return;
        parents.add(parentName(test));
        start(test);
    }

    @Override public void executionSkipped(TestIdentifier test, String reason) {
        if (!isReported(test)) return;
        executionStarted(test);
        events.skip(names.get(test.getUniqueId()), reason);
        if (parentName(test).isEmpty()) startNextClass();
    }

    @Override public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(null);
        boolean hasFailed = result.getStatus() == TestExecutionResult.Status.FAILED;
        boolean isEngine = !test.getParentId().isPresent();
        if (isEngine && hasFailed) events.fail("", thrown);
        if (!isReported(test)) return;

        String name = names.get(test.getUniqueId());
        if (hasFailed) {
            events.fail(name, thrown);
        } else if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
            events.skip(name, thrown == null ? "" : thrown.getMessage());
        } else if (test.isContainer() && !parents.contains(name)) {
            // The judge would take an empty group that passes for a test.
            events.skip(name, "It made no tests.");
        } else {
            events.pass(name);
        }
        if (parentName(test).isEmpty()) startNextClass();
    }
}
