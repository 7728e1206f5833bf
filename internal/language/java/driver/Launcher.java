package judge_driver;

import java.io.*;
import java.lang.reflect.*;
import java.util.Arrays;

/**
 * Runs one case, or many that share the process. Arguments: PROGRAM main|call|shared ARGUMENT...
 *
 * <p>Its time counts as the student's, so the driver has no lambdas, which are slow to start.
 */
final class Launcher {
    public static void main(String[] args) {
        Errors errors = Errors.install();
        try {
            Program program = new Program(args[0]);
            if (args[1].equals("shared")) {
                SharedCases.follow(program);
                return;
            }
            HeapWatch.begin();
            Thread.currentThread().setContextClassLoader(program);
            if (args[1].equals("call")) runScript(program);
            else runMain(program, Arrays.copyOfRange(args, 2, args.length));
        } catch (InvocationTargetException thrown) {
            errors.uncaughtException(Thread.currentThread(), thrown.getCause());
        } catch (Mismatch fault) {
            System.err.println(fault.getMessage());
            System.exit(1);
        } catch (Throwable thrown) {
            errors.uncaughtException(Thread.currentThread(), thrown);
        }
    }

    /** Does not return, so that no thread that was left running holds up the case. */
    private static void runScript(Program program) throws IOException, ReflectiveOperationException {
        new Script(program, new FileInputStream(descriptor(4)), new FileOutputStream(descriptor(3))).follow();
        Runtime.getRuntime().halt(0);
    }

    /** A sandbox may have no /dev/fd. The manifest opens java.io for this. */
    static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        field.setInt(descriptor, number);
        return descriptor;
    }

    private static void runMain(Program program, String[] args) throws ReflectiveOperationException, Mismatch {
        Program.Entry entry = program.entries.get(0);
        Class<?> declarer = program.loadClass(entry.declarer);
        Method main;
        try {
            main = declarer.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = declarer.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object receiver = program.receiver(program.loadClass(entry.owner), main);
        main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
        System.out.flush();
    }
}
