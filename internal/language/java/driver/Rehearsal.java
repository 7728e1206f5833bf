import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

/** Uses what solutions commonly do, so that the class-data archives hold it. It is not part of the driver. */
public class Rehearsal {
    enum Colour { RED, BLACK }

    public static void main(String[] args) throws Exception {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2.5 x\n".getBytes()));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %.2f %s%n", scanner.nextInt(), scanner.nextDouble(), scanner.nextLine());
        StringTokenizer tokens = new StringTokenizer(new BufferedReader(new StringReader("3 4")).readLine());
        new StreamTokenizer(new InputStreamReader(System.in));

        List<Integer> numbers = new ArrayList<>(List.of(Integer.parseInt(tokens.nextToken()), 2, 1));
        numbers.sort(Comparator.comparing((Integer n) -> -n).thenComparingInt(n -> n));
        Map<String, Long> counts = new TreeMap<>();
        for (String word : "a b  a".split("\\s+")) counts.merge(word, 1L, Long::sum);
        for (Map.Entry<String, Long> entry : counts.entrySet()) out.println(entry.getKey() + " " + entry.getValue());
        int[] sorted = numbers.stream().filter(n -> n > 0).mapToInt(Integer::intValue).sorted().toArray();
        out.println(Arrays.stream(sorted).mapToObj(String::valueOf).collect(Collectors.joining(" ")));
        out.println(IntStream.range(0, 3).boxed().map(n -> n + 1)
            .collect(Collectors.groupingBy(n -> n, Collectors.counting())));
        out.println(Arrays.asList(new PriorityQueue<>(numbers), new ArrayDeque<>(numbers), new LinkedList<>(numbers),
            new TreeSet<>(numbers), new LinkedHashSet<>(numbers), new Stack<>(), new BitSet(),
            new Random(1).nextInt()));
        out.println(new BigDecimal(BigInteger.TEN.pow(30)).divide(BigDecimal.TEN, 2, RoundingMode.HALF_UP));
        out.println(Stream.of("b", "a").sorted().collect(Collectors.toList()));
        rehearseCalls();
        assert sorted.length > 0 : "empty";
        switch (Colour.RED) {
            case RED:
                out.println(Rehearsal.class.getDeclaredMethod("generic", Map.class).getGenericParameterTypes()[0]);
                break;
            default: throw new IllegalStateException();
        }
        try (Writer closed = out) {
            closed.flush();
        }
    }

    private int field;

    /** Loads what the driver needs only for calls. */
    private static void rehearseCalls() throws ReflectiveOperationException {
        Rehearsal.class.getDeclaredField("field").setInt(new Rehearsal(), 1);
        new AbstractMap.SimpleEntry<>(EOFException.class, java.lang.reflect.GenericArrayType.class);
    }

    static <T> void generic(Map<T, ? extends List<long[]>> parameter) {}
}
