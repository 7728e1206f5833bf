package judge_driver;

import java.io.*;
import java.nio.charset.StandardCharsets;

/** Standard error, less the driver's frames in any trace, and the end of a run in which a thread throws. */
final class Errors extends PrintStream implements Thread.UncaughtExceptionHandler {
    private static final int SHOWN_FRAMES = 10, SHOWN_CAUSES = 5, SHOWN_MESSAGE = 1000;
    private static final String[] TEST_LIBRARIES = {
        "org.junit.", "junit.framework.", "junit.extensions.", "junit.runner.", "junit.textui.", "org.opentest4j.",
        "org.apiguardian.", "org.hamcrest.", "org.assertj.", "org.mockito.", "com.google.common.truth.",
    };

    /** There is just one, since a descriptor keeps every stream that was made of it. */
    static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);

    Errors() {
        super(new BufferedOutputStream(STDERR), true, StandardCharsets.UTF_8);
    }

    static Errors install() {
        Errors errors = new Errors();
        System.setErr(errors);
        Thread.setDefaultUncaughtExceptionHandler(errors);
        return errors;
    }

    /** Throwable.printStackTrace writes each frame through this. */
    @Override public void println(Object item) {
        String line = String.valueOf(item);
        if (!line.startsWith("\tat ") || !isMachinery(line)) super.println(line);
    }

    private static boolean isMachinery(String frame) {
        return frame.contains("judge_driver.") || isTestLibrary(frame)
            || frame.contains("java.base/") && (frame.contains(".reflect.") || frame.contains("Class.forName"));
    }

    /** Reports whether some text starts with the name of a test library's package. */
    static boolean isTestLibrary(String name) {
        for (String prefix : TEST_LIBRARIES) if (name.startsWith(prefix)) return true;
        return false;
    }

    static boolean isOwn(StackTraceElement frame) {
        return String.valueOf(frame.getFileName()).startsWith("judge_file_");
    }

    /** Many solutions run on a thread of their own, whose death would otherwise pass for success. */
    @Override public void uncaughtException(Thread thread, Throwable thrown) {
        try {
            endIfOutOfMemory(thrown);
            print("Exception in thread \"" + thread.getName() + "\" " + trace(thrown));
            System.out.flush();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Covers what the library throws itself, in the words that the virtual machine has for a full heap. */
    static void endIfOutOfMemory(Throwable thrown) {
        if (!isOutOfMemory(thrown)) return;
        new Errors().println("Terminating due to java.lang.OutOfMemoryError");
        Runtime.getRuntime().halt(1);
    }

    static boolean isOutOfMemory(Throwable thrown) {
        for (int i = 0; thrown != null && i < SHOWN_CAUSES; i++, thrown = thrown.getCause()) {
            if (thrown instanceof OutOfMemoryError && !String.valueOf(thrown.getMessage()).contains("native thread")) {
                return true;
            }
        }
        return false;
    }

    static String title(Throwable thrown) {
        String title = String.valueOf(thrown.toString());
        return title.substring(0, Math.min(title.length(), SHOWN_MESSAGE));
    }

    /** Writes an error with the student's frames, and the library's frame that threw it. */
    static String trace(Throwable thrown) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; thrown != null && i < SHOWN_CAUSES; i++, thrown = thrown.getCause()) {
            text.append(i == 0 ? "" : "Caused by: ").append(title(thrown)).append('\n');
            int shown = 0;
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (isOwn(frame) || shown == 0 && !isMachinery(frame.toString())) {
                    text.append("    at ").append(frame).append('\n');
                    if (++shown == SHOWN_FRAMES) break;
                }
            }
        }
        return text.toString();
    }
}
