import java.util.Arrays;

// Scores each of the 7,776 hands once, and credits it to every choice that can
// lead to it. Choices are then compared by cross-multiplying their averages.
public class YahtzeeAdversary {
    public int[] reRollDice(int[] scores, int[] dice) {
        long[] total = new long[32], hands = new long[32];
        for (int code = 0; code < 7776; code++) {
            int[] hand = new int[5];
            int differing = 0;
            for (int i = 0, rest = code; i < 5; i++, rest /= 6) {
                hand[i] = rest % 6 + 1;
                if (hand[i] != dice[i]) differing |= 1 << i;
            }
            int score = score(scores, hand);
            for (int choice = differing; choice < 32; choice = (choice + 1) | differing) {
                total[choice] += score;
                hands[choice]++;
            }
        }
        int best = 31;
        for (int choice = 0; choice < 31; choice++) {
            if (Integer.bitCount(choice) < 2) continue;
            long gap = total[choice] * hands[best] - total[best] * hands[choice];
            if (gap < 0 || gap == 0 && Arrays.compare(indices(choice), indices(best)) < 0) best = choice;
        }
        return indices(best);
    }

    private static int score(int[] scores, int[] hand) {
        Arrays.sort(hand);
        int seen = 0;
        for (int value : hand) seen |= 1 << value;
        int runsOfFour = seen & seen >> 1 & seen >> 2 & seen >> 3;
        boolean house = hand[0] == hand[1] && hand[3] == hand[4] && (hand[2] == hand[1] || hand[2] == hand[3]);
        boolean[] made = {hand[0] == hand[4], (runsOfFour & seen >> 4) != 0, runsOfFour != 0, house};
        int best = 0;
        for (int i = 0; i < made.length; i++) if (made[i]) best = Math.max(best, scores[i]);
        return best;
    }

    private static int[] indices(int choice) {
        int[] indices = new int[Integer.bitCount(choice)];
        for (int i = 0; choice != 0; i++, choice &= choice - 1) indices[i] = Integer.numberOfTrailingZeros(choice);
        return indices;
    }
}
