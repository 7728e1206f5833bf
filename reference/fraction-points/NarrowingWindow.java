import java.util.Arrays;

// Keeps a window on the sorted data, and moves one of its ends for each halving.
public class FractionPoints {
    public double findPoint(int[] data, int numerator, int denominator) {
        Arrays.sort(data);
        int start = 0, size = data.length;
        for (int half = denominator / 2; half > 1; half /= 2) {
            if (numerator > half) {
                numerator -= half;
                start += size - size / 2;
            }
            size /= 2;
        }
        return (data[start + (size - 1) / 2] + data[start + size / 2]) / 2.0;
    }
}
