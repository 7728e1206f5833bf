import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class BasicsTest {
    @Test
    void hasALength() {
        assertEquals(3, new Interval(2, 5).length());
    }

    @Test
    void isWrittenWithBrackets() {
        assertEquals("[2, 5)", new Interval(2, 5).toString());
    }

    @Test
    void neighboursDoNotOverlap() {
        assertFalse(new Interval(2, 5).overlaps(new Interval(5, 8)), "5 is not in [2, 5)");
    }
}
