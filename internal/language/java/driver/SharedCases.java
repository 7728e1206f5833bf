package judge_driver;

import java.io.*;
import java.nio.charset.StandardCharsets;

/**
 * Follows one script after another, as language.SharedReady describes.
 *
 * <p>Each case gets a loader of its own, and so new static fields. Sharing has made sure that the submission can change
 * nothing else. No class of the driver may have a static field that changes.
 */
final class SharedCases {
    private static final byte[] READY = "shared ready\n".getBytes(StandardCharsets.UTF_8);
    private static final byte[] UNFIT = "shared unfit\n".getBytes(StandardCharsets.UTF_8);

    /** Whatever is thrown ends the process, and the case is then run in a fresh one. */
    static void follow(Program compiled) throws IOException, ReflectiveOperationException {
        InputStream fromJudge = new BufferedInputStream(new FileInputStream(Launcher.descriptor(4)));
        OutputStream toJudge = new FileOutputStream(Launcher.descriptor(3));
        if (!compiled.canShare) {
            toJudge.write(UNFIT);
            return;
        }
        while (true) {
            toJudge.write(READY);
            // A script may stop early, so its request is read first, to the end.
            byte[] request = readRequest(fromJudge);
            if (request == null) return;
            followOne(new Program(compiled), request, toJudge);
        }
    }

    /** Returns null if there are no more. */
    private static byte[] readRequest(InputStream in) throws IOException {
        int size = 0;
        for (int digit = in.read(); digit != '\n'; digit = in.read()) {
            if (digit < 0) return null;
            size = 10 * size + digit - '0';
        }
        byte[] request = new byte[size];
        return in.readNBytes(request, 0, size) == size ? request : null;
    }

    private static void followOne(Program program, byte[] request, OutputStream replies)
            throws IOException, ReflectiveOperationException {
        // A stream can hold back some bytes, or half of a character.
        System.setOut(new PrintStream(new BufferedOutputStream(Script.STDOUT), true, StandardCharsets.UTF_8));
        Errors.install();
        Thread.currentThread().setContextClassLoader(program);
        new Script(program, new ByteArrayInputStream(request), replies).follow();
    }
}
