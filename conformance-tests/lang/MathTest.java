package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class MathTest {
    @Test
    public void exactArithmeticInRange() {
        assertEquals(7, Math.addExact(3, 4));
        assertEquals(-1L, Math.subtractExact(3L, 4L));
        assertEquals(1L << 33, Math.multiplyExact(1L << 31, 4));
        assertEquals(-5, Math.toIntExact(-5L));
    }

    @Test
    public void exactArithmeticOverflows() {
        assertThrows(ArithmeticException.class, () -> Math.addExact(Integer.MAX_VALUE, 1));
        assertThrows(ArithmeticException.class, () -> Math.multiplyExact(1L << 32, 1L << 31));
        assertThrows(ArithmeticException.class, () -> Math.toIntExact(1L << 31));
    }

    @Test
    public void exactStepsAtTheEnds() {
        assertThrows(ArithmeticException.class, () -> Math.incrementExact(Long.MAX_VALUE));
        assertThrows(ArithmeticException.class, () -> Math.decrementExact(Integer.MIN_VALUE));
        assertThrows(ArithmeticException.class, () -> Math.negateExact(Integer.MIN_VALUE));
    }

    @Test
    public void wideProducts() {
        assertEquals(1L << 60, Math.multiplyFull(1 << 30, 1 << 30));
        assertEquals(1L << 16, Math.multiplyHigh(1L << 40, 1L << 40));
        assertEquals(-1L, Math.multiplyHigh(-1, 1));
    }

    @Test
    public void floorDivisionRoundsDown() {
        assertEquals(-4, Math.floorDiv(-7, 2));
        assertEquals(1, Math.floorMod(-7, 2));
        assertEquals(-1L, Math.floorMod(7L, -2L));
    }

    @Test
    public void floorDivisionAtTheEdges() {
        assertEquals(Integer.MIN_VALUE, Math.floorDiv(Integer.MIN_VALUE, -1));
        assertThrows(ArithmeticException.class, () -> Math.floorDiv(1, 0));
        assertThrows(ArithmeticException.class, () -> Math.floorMod(1L, 0));
    }

    @Test
    public void absoluteValues() {
        assertEquals(3, Math.abs(-3));
        assertEquals(Long.MIN_VALUE, Math.abs(Long.MIN_VALUE));
        assertThrows(ArithmeticException.class, () -> Math.absExact(Integer.MIN_VALUE));
        assertTrue(1 / Math.abs(-0.0) > 0);
    }

    @Test
    public void minimumAndMaximum() {
        assertEquals(2, Math.max(-1, 2));
        assertTrue(1 / Math.min(0.0, -0.0) < 0);
        assertTrue(Float.isNaN(Math.max(1f, Float.NaN)));
    }

    @Test
    public void floorAndCeiling() {
        assertEquals(-2.0, Math.floor(-1.25), 0);
        assertEquals(2.0, Math.ceil(1.25), 0);
        assertTrue(1 / Math.ceil(-0.25) < 0);
    }

    @Test
    public void roundingOfTies() {
        assertEquals(2.0, Math.rint(2.5), 0);
        assertEquals(3L, Math.round(2.5));
        assertEquals(-2, Math.round(-2.5f));
    }

    @Test
    public void roundingSaturates() {
        assertEquals(0L, Math.round(Double.NaN));
        assertEquals(Long.MAX_VALUE, Math.round(1e30));
        assertEquals(Integer.MIN_VALUE, Math.round(-1e30f));
    }

    @Test
    public void signs() {
        assertEquals(-1.0, Math.signum(-8.0), 0);
        assertEquals(-3f, Math.copySign(3f, -0f), 0);
    }

    @Test
    public void neighbours() {
        assertEquals(0x1p-52, Math.ulp(1.0), 0);
        assertEquals(1 - 0x1p-53, Math.nextDown(1.0), 0);
        assertEquals(Float.MIN_VALUE, Math.nextAfter(0f, 1.0), 0);
    }

    @Test
    public void exponents() {
        assertEquals(3, Math.getExponent(10.0));
        assertEquals(-127, Math.getExponent(0f));
        assertEquals(48.0, Math.scalb(3.0, 4), 0);
        assertTrue(Double.isInfinite(Math.scalb(1.0, 1024)));
    }

    @Test
    public void fusedMultiplyAddRoundsOnce() {
        assertEquals(0x1p-54, Math.fma(0.1, 10.0, -1.0), 0);
        assertEquals(10f, Math.fma(2f, 3f, 4f), 0);
    }

    @Test
    public void remainderTakesTheNearestMultiple() {
        assertEquals(-1.0, Math.IEEEremainder(7, 2), 0);
        assertEquals(1.0, Math.IEEEremainder(5, 2), 0);
        assertTrue(Double.isNaN(Math.IEEEremainder(1, 0)));
    }

    @Test
    public void roots() {
        assertEquals(1.4142135623730951, Math.sqrt(2), 0);
        assertTrue(Double.isNaN(Math.sqrt(-1)));
        assertEquals(-3.0, Math.cbrt(-27), 1e-15);
        assertEquals(5.0, Math.hypot(3, 4), 1e-15);
    }

    @Test
    public void powers() {
        assertEquals(Double.POSITIVE_INFINITY, Math.pow(2.0, 1024), 0.0);
        assertEquals(Double.POSITIVE_INFINITY, StrictMath.pow(-2.0, 1024), 0.0);
        assertEquals(81.0, Math.pow(3, 4), 0);
        assertEquals(1.0, Math.pow(Double.NaN, 0), 0);
        assertTrue(Double.isNaN(Math.pow(-8, 0.5)));
        assertEquals(2.5, Math.pow(6.25, 0.5), 1e-15);
    }

    @Test
    public void logarithms() {
        assertEquals(1.0, Math.log(Math.E), 1e-15);
        assertEquals(5.0, Math.log10(1e5), 0);
        assertTrue(Double.isInfinite(Math.log1p(-1)));
        assertEquals(Math.E, Math.exp(1), 1e-15);
    }

    @Test
    public void trigonometry() {
        assertEquals(0.5, Math.sin(Math.PI / 6), 1e-15);
        assertEquals(1.0, Math.cos(0), 0);
        assertEquals(1.0, Math.tan(Math.PI / 4), 1e-15);
    }

    @Test
    public void inverseTrigonometry() {
        assertEquals(Math.PI, Math.atan2(0.0, -1), 0);
        assertTrue(Double.isNaN(Math.asin(2)));
        assertEquals(Math.PI / 3, Math.acos(0.5), 1e-15);
        assertEquals(180.0, Math.toDegrees(Math.PI), 1e-12);
    }

    @Test
    public void hyperbolicFunctions() {
        assertEquals(1.0, Math.cosh(0), 0);
        assertEquals(1.1752011936438, Math.sinh(1), 1e-12);
        assertEquals(-1.0, Math.tanh(-50), 0);
    }

    @Test
    public void randomIsAFraction() {
        assertTrue(Math.random() >= 0);
        assertTrue(Math.random() < 1);
    }

    @Test
    public void givesExactResultsExactly() {
        assertEquals(-5.0, Math.cbrt(-125), 0);
        assertEquals(13.0, Math.hypot(5, 12), 0);
        assertEquals(0.125, Math.pow(4, -1.5), 0);
    }

    @Test
    public void composesApproximations() {
        assertEquals(2.0, Math.exp(Math.log(2.0)), 1e-12);
        assertEquals(1.0, Math.pow(Math.sin(1), 2) + Math.pow(Math.cos(1), 2), 1e-12);
        assertEquals(Math.tan(3), Math.tan(3), 0);
    }

    @Test
    public void overflowsAndVanishes() {
        assertEquals(Double.NEGATIVE_INFINITY, Math.sinh(-800), 0);
        assertEquals(Double.POSITIVE_INFINITY, Math.pow(1.5, 1e6), 0);
        assertEquals(0.0, Math.exp(-800), 0);
        assertEquals(1e-200, Math.sin(1e-200), 0);
    }
}
