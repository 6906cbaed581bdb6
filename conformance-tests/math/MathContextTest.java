package math;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import java.math.MathContext;
import java.math.RoundingMode;
import org.junit.Test;

public class MathContextTest {
    private static void assertText(String expected, Object actual) {
        assertEquals(expected, actual.toString());
    }

    @Test
    public void constantsHaveTheirValues() {
        assertText("precision=0 roundingMode=HALF_UP", MathContext.UNLIMITED);
        assertEquals(34, MathContext.DECIMAL128.getPrecision());
        assertSame(RoundingMode.HALF_EVEN, MathContext.DECIMAL64.getRoundingMode());
    }

    @Test
    public void comparesByValue() {
        assertEquals(new MathContext(3), new MathContext(3, RoundingMode.HALF_UP));
        assertEquals(new MathContext(3).hashCode(), new MathContext(3).hashCode());
        assertNotEquals(new MathContext(7), MathContext.DECIMAL32);
    }

    @Test
    public void readsText() {
        assertEquals(MathContext.DECIMAL32, new MathContext("precision=7 roundingMode=HALF_EVEN"));
        assertThrows(IllegalArgumentException.class, () -> new MathContext("precision=7"));
        assertThrows(IllegalArgumentException.class, () -> new MathContext("precision=-1 roundingMode=UP"));
        assertThrows(IllegalArgumentException.class, () -> new MathContext("precision=1 roundingMode=SIDEWAYS"));
    }

    @Test
    public void refusesBadSettings() {
        assertThrows(IllegalArgumentException.class, () -> new MathContext(-1));
        assertThrows(NullPointerException.class, () -> new MathContext(1, null));
    }
}
