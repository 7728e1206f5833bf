package judge_driver;

import org.junit.jupiter.api.extension.*;

/** The Skipper for JUnit 5.8 and later. */
public final class NewSkipper extends Skipper {
    @Override public void interceptDynamicTest(
            Invocation<Void> test, DynamicTestInvocationContext details, ExtensionContext context) throws Throwable {
        stopIfSkipping();
        test.proceed();
    }
}
