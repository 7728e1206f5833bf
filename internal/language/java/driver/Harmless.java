package judge_driver;

import java.util.*;

/**
 * The parts of the library that keep no state beyond a class loader's life, and start nothing.
 *
 * <p>Random numbers are left out too. A case that fails in a shared process is run again, so a program that is right
 * only by chance would get two tries.
 *
 * <p>What is not listed here costs a submission only time. What is listed by mistake can change a verdict.
 */
final class Harmless {
    /** Packages, and then classes, that may be used as a whole but for what isRefused. */
    private static final Set<String> PACKAGES = words("java/",
        "math time time/format time/temporal util/function util/regex");
    private static final Set<String> CLASSES = new HashSet<>();
    /** The classes of which only some members may be used. With none, it may only be named. */
    private static final Map<String, Set<String>> PARTS = new HashMap<>();
    /** The methods through which the compiler makes lambdas, records, switches and joined strings. */
    private static final Set<String> BOOTSTRAPS = words("java/lang/",
        "invoke/LambdaMetafactory.metafactory invoke/LambdaMetafactory.altMetafactory"
        + " invoke/StringConcatFactory.makeConcat invoke/StringConcatFactory.makeConcatWithConstants"
        + " runtime/ObjectMethods.bootstrap runtime/SwitchBootstraps.typeSwitch runtime/SwitchBootstraps.enumSwitch");
    /** Members that no class may offer. A close can reach a standard stream, and intern finds earlier strings. */
    private static final Set<String> REFUSED = words("",
        "close setDefault intern wait notify notifyAll finalize getStackTrace random shuffle");
    /** Classes whose constructors take a string for the name of a file. */
    private static final Set<String> OPEN_FILES = words("java/", "io/PrintStream io/PrintWriter util/Formatter");
    /** Classes whose close cannot reach a standard stream, since System.in is not listed. */
    private static final Set<String> CLOSE_NOTHING = words("java/",
        "util/Scanner io/Reader io/BufferedReader io/StringReader io/StringWriter");
    private static final Set<String> PACKAGES_OF_ERRORS = words("java/", "lang util io text");

    static {
        CLASSES.addAll(words("java/lang/",
            "Object String StringBuilder StringBuffer CharSequence Appendable Readable Character Boolean Number Byte"
            + " Short Integer Long Float Double Void Math StrictMath Comparable Iterable Cloneable Runnable Enum Record"
            + " AutoCloseable"));
        CLASSES.addAll(words("java/util/",
            "Collection List Set SortedSet NavigableSet Queue Deque Map Map$Entry SortedMap NavigableMap"
            + " SequencedCollection SequencedSet SequencedMap RandomAccess"
            + " Iterator ListIterator Enumeration Spliterator"
            + " PrimitiveIterator PrimitiveIterator$OfInt PrimitiveIterator$OfLong PrimitiveIterator$OfDouble"
            + " AbstractCollection AbstractList AbstractSequentialList AbstractSet AbstractQueue AbstractMap"
            + " AbstractMap$SimpleEntry AbstractMap$SimpleImmutableEntry ArrayList LinkedList Vector Stack ArrayDeque"
            + " PriorityQueue HashSet LinkedHashSet TreeSet EnumSet BitSet HashMap LinkedHashMap TreeMap EnumMap"
            + " IdentityHashMap Hashtable Dictionary Arrays Collections Objects Comparator"
            + " Optional OptionalInt OptionalLong OptionalDouble"
            + " IntSummaryStatistics LongSummaryStatistics DoubleSummaryStatistics"
            + " StringJoiner StringTokenizer Scanner Formatter HexFormat Base64 Base64$Encoder Base64$Decoder"
            + " Locale Date Calendar GregorianCalendar TimeZone"));
        CLASSES.addAll(words("java/util/stream/",
            "BaseStream Stream IntStream LongStream DoubleStream Collector Collector$Characteristics Collectors"
            + " Stream$Builder IntStream$Builder LongStream$Builder DoubleStream$Builder"));
        CLASSES.addAll(words("java/util/concurrent/atomic/", "AtomicBoolean AtomicInteger AtomicLong AtomicReference"));
        CLASSES.addAll(words("java/text/",
            "Format NumberFormat DecimalFormat DecimalFormatSymbols MessageFormat DateFormat SimpleDateFormat"
            + " ParsePosition Normalizer Normalizer$Form CharacterIterator StringCharacterIterator"));
        CLASSES.addAll(words("java/time/chrono/", "ChronoLocalDate ChronoLocalDateTime ChronoZonedDateTime"));
        CLASSES.addAll(words("java/io/",
            "Serializable OutputStream PrintStream Writer PrintWriter BufferedWriter OutputStreamWriter"
            + " BufferedOutputStream StringWriter Reader BufferedReader StringReader"));
        CLASSES.add("java/nio/charset/StandardCharsets");

        PARTS.put("java/lang/System", words("", "out err arraycopy lineSeparator nanoTime currentTimeMillis"));
        PARTS.put("java/lang/Class", words("", "desiredAssertionStatus getName getSimpleName isInstance cast"));
        for (String name : BOOTSTRAPS) PARTS.put(name.substring(0, name.indexOf('.')), Set.of());
        PARTS.put("java/lang/IO", words("", "print println"));
        PARTS.put("java/nio/charset/Charset", Set.of());
        PARTS.put("java/lang/invoke/MethodHandles", Set.of());
        PARTS.put("java/lang/invoke/MethodHandles$Lookup", Set.of());
    }

    static boolean hasClass(String name) { return isWhole(name) || PARTS.containsKey(name); }

    static boolean hasMember(String owner, String name, String descriptor) {
        if (PARTS.containsKey(owner)) return PARTS.get(owner).contains(name);
        return isWhole(owner) && !isRefused(owner, name, descriptor);
    }

    static boolean isBootstrap(String owner, String name) { return BOOTSTRAPS.contains(owner + "." + name); }

    /** Reports whether a class of the submission's may extend or implement one of the library's. */
    static boolean canBeExtended(String name) {
        if (isError(name) || name.equals("java/io/Serializable")) return true;
        // The driver calls inherited methods by name, and a writer's include its close.
        // Stream.concat starts threads if a stream of the submission's says that it is parallel.
        return isWhole(name) && !name.startsWith("java/io/") && !name.endsWith("Stream");
    }

    private static boolean isRefused(String owner, String name, String descriptor) {
        if (name.equals("<init>")) return OPEN_FILES.contains(owner) && descriptor.startsWith("(Ljava/lang/String;");
        if (name.equals("close") && CLOSE_NOTHING.contains(owner)) return false;
        // The driver's frames differ, so a trace may go only to standard error, which is not judged.
        if (name.equals("printStackTrace")) return !descriptor.equals("()V");
        return REFUSED.contains(name) || name.startsWith("parallel");
    }

    private static boolean isWhole(String name) {
        return CLASSES.contains(name) || PACKAGES.contains(packageOf(name)) || isError(name);
    }

    private static boolean isError(String name) {
        if (!PACKAGES_OF_ERRORS.contains(packageOf(name))) return false;
        return name.equals("java/lang/Throwable") || name.endsWith("Exception") || name.endsWith("Error");
    }

    private static String packageOf(String name) { return name.substring(0, Math.max(0, name.lastIndexOf('/'))); }

    private static Set<String> words(String prefix, String spaced) {
        Set<String> words = new HashSet<>();
        for (String word : spaced.split(" ")) words.add(prefix + word);
        return words;
    }
}
