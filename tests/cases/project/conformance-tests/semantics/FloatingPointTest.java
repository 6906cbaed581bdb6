package semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FloatingPointTest {
    @Test
    void testOkNanAndInfinityCasts() {
        double zero = 0.0;
        assertEquals(0, (int) (zero / zero));
        assertEquals(Integer.MAX_VALUE, (int) (1 / zero));
        assertEquals(-1, (byte) (1 / zero), "narrowed through int");
    }

    @Test
    void testBadNanAndInfinityCasts() { //~ contradicted
        double zero = 0.0;
        assertEquals(0, (int) (zero / zero));
        assertEquals(Integer.MAX_VALUE, (int) (1 / zero));
        assertEquals(Byte.MAX_VALUE, (byte) (1 / zero), "narrowed through int");
    }

    @Test
    void testOkNanIsNotItself() {
        double zero = 0.0;
        double nan = zero / zero;
        assertFalse(nan < 1 || nan >= 1);
        assertEquals(nan, nan);
    }

    @Test
    void testBadNanIsNotItself() { //~ contradicted
        double zero = 0.0;
        double nan = zero / zero;
        assertTrue(nan < 1 || nan >= 1);
        assertEquals(nan, nan);
    }

    @Test
    void testOkNegativeZero() {
        double negative = -0.0;
        assertTrue(negative == 0.0);
        assertTrue(1 / negative < 0);
        assertEquals(0.0, negative + 0.0);
    }

    @Test
    void testBadNegativeZero() { //~ contradicted
        double negative = -0.0;
        assertTrue(negative == 0.0);
        assertTrue(1 / negative < 0);
        assertEquals(0.0, negative);
    }

    @Test
    void testOkTenthsDoNotAddUp() {
        double a = 0.1;
        double b = 0.2;
        assertEquals(0.3, a + b, 1e-9);
    }

    @Test
    void testBadTenthsDoNotAddUp() { //~ contradicted
        double a = 0.1;
        double b = 0.2;
        assertEquals(0.3, a + b);
    }

    @Test
    void testOkFloatIsNotDouble() {
        float half = 0.5f;
        float tenth = 0.1f;
        assertTrue(half == 0.5);
        assertTrue(tenth > 0.1);
    }

    @Test
    void testBadFloatIsNotDouble() { //~ contradicted
        float half = 0.5f;
        float tenth = 0.1f;
        assertTrue(half == 0.5);
        assertTrue(tenth == 0.1);
    }

    @Test
    void testOkLongToFloat() {
        long n = 16_777_217L;
        float f = n;
        assertTrue(f == n);
        assertEquals(16_777_216L, (long) f);
    }

    @Test
    void testBadLongToFloat() { //~ contradicted
        long n = 16_777_217L;
        float f = n;
        assertTrue(f == n);
        assertEquals(n, (long) f);
    }
}
