package judge_driver;

import org.junit.jupiter.api.extension.*;
import org.opentest4j.TestAbortedException;

/** Leaves out the tests that JUnit 5 makes as it runs, such as one for each parameter, which no filter can reach. */
public abstract class Skipper implements BeforeEachCallback, InvocationInterceptor {
    /** Whether the test that has just started must not run. A test that this stops is aborted, and never passes. */
    static volatile boolean isSkipping;

    static void stopIfSkipping() {
        if (isSkipping) throw new TestAbortedException("The test was left out.");
    }

    @Override public void beforeEach(ExtensionContext context) { stopIfSkipping(); }
}
