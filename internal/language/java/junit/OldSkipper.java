package judge_driver;

import org.junit.jupiter.api.extension.*;

/** The Skipper for JUnit 5.5 to 5.7. */
public final class OldSkipper extends Skipper {
    @Override public void interceptDynamicTest(Invocation<Void> test, ExtensionContext context) throws Throwable {
        stopIfSkipping();
        test.proceed();
    }
}
