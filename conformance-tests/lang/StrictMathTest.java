package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class StrictMathTest {
    @Test
    public void sharesExactOperations() {
        assertEquals(-2, StrictMath.floorDiv(-3, 2));
        assertEquals(2.0, StrictMath.rint(2.5), 0);
        assertThrows(ArithmeticException.class, () -> StrictMath.addExact(Integer.MAX_VALUE, 1));
    }

    @Test
    public void takesNaNForPositive() {
        assertEquals(3.0, StrictMath.copySign(-3.0, Double.NaN), 0);
    }

    @Test
    public void boundsElementaryFunctions() {
        assertEquals(0.8414709848, StrictMath.sin(1), 1e-9);
        assertEquals(5.0, StrictMath.log10(1e5), 0);
        assertEquals(1024.0, StrictMath.pow(2, 10), 0);
    }
}
