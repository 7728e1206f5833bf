import java.util.ArrayList;
import java.util.List;

// Counts how often each jump of the pattern is taken, in place of taking them in turn.
class CountedJumps {
    static List<List<String>> board(List<String> prices, int screens) {
        assert prices.size() % screens == 0 : "invalid board";
        List<List<String>> squares = new ArrayList<>();
        for (int i = 0; i < prices.size(); i += screens) squares.add(prices.subList(i, i + screens));
        return squares;
    }

    static String price(int[] pattern, int steps, List<String> prices, int start, int screens) {
        List<List<String>> squares = board(prices, screens);
        long position = start;
        for (int i = 0; i < pattern.length; i++) position += (long) pattern[i] * ((steps - i + pattern.length - 1) / pattern.length);
        return squares.get((int) (position % squares.size())).get(steps % screens);
    }
}
