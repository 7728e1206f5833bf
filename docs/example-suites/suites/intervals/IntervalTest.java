import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntervalTest {
    @Test
    void refusesAnEmptyInterval() {
        assertThrows(IllegalArgumentException.class, () -> new Interval(4, 4));
    }

    @Test
    void measuresAcrossZero() {
        assertEquals(7, new Interval(-3, 4).length());
    }

    @ParameterizedTest
    @CsvSource({"0, 5, false", "0, 10, false", "0, 11, true", "12, 15, true", "0, 30, true", "20, 25, false"})
    void overlaps(int start, int end, boolean expected) {
        assertEquals(expected, new Interval(10, 20).overlaps(new Interval(start, end)));
    }

    @Nested
    class TwoIntervals {
        @Test
        void spanAGap() {
            assertEquals("[1, 9)", new Interval(7, 9).span(new Interval(1, 3)).toString());
        }

        @Test
        void spanTheOuterOne() {
            assertEquals("[1, 9)", new Interval(1, 9).span(new Interval(4, 5)).toString());
        }
    }
}
