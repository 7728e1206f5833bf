package judge_driver;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;

/**
 * Says when the collector works hard and frees next to nothing. The virtual machine can go on like that for a minute
 * before it gives up. This stops nothing: the judge takes it into account only once the time is up.
 */
final class HeapWatch extends Thread {
    /** The fullHeap of options.go. It is made in advance, since there will be no room for it. */
    private static final byte[] WARNING = "The heap is nearly full.\n".getBytes(StandardCharsets.UTF_8);
    private static final long NAP_MILLIS = 25, STACK_BYTES = 256 << 10;

    private HeapWatch(ThreadGroup group) { super(group, null, "Heap watch", STACK_BYTES); }

    static void begin() {
        // In the machine's own group, a program that counts or joins its threads does not find it.
        Thread watch = new HeapWatch(Thread.currentThread().getThreadGroup().getParent());
        watch.setDaemon(true);
        watch.start();
    }

    @Override public void run() {
        try {
            // One collection may leave garbage behind, but then the next is a full one.
            boolean wasFull = false;
            while (true) {
                boolean isFull = awaitCollection() && isOldGenerationFull();
                if (isFull && wasFull) Errors.STDERR.write(WARNING);
                wasFull = isFull;
            }
        } catch (InterruptedException | IOException stopped) {
            return; // the program has interrupted every thread, or closed the stream
        }
    }

    /** Returns after the next collection, and reports whether that was slow enough to prolong a nap. */
    private static boolean awaitCollection() throws InterruptedException {
        WeakReference<Object> bait = new WeakReference<>(new Object());
        long start;
        do {
            start = System.nanoTime();
            Thread.sleep(NAP_MILLIS);
        } while (bait.get() != null);
        return System.nanoTime() - start > 2 * NAP_MILLIS * 1_000_000;
    }

    /** From then on, every collection is a full one. */
    private static boolean isOldGenerationFull() {
        Runtime runtime = Runtime.getRuntime();
        // As in options.go.
        long young = Math.min(runtime.maxMemory() / 10, 64 << 20);
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() - young;
    }
}
