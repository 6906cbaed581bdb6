package semantics;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class IntegralTest {
    private static void assertGrows(int before, int after) {
        assertTrue("grows", after > before);
    }

    @Test
    public void testOkIntOverflow() {
        int x = Integer.MAX_VALUE - 1;
        assertGrows(x, x + 1);
        assertEquals(Integer.MIN_VALUE, x + 2);
    }

    @Test
    public void testBadIntOverflow() { //~ contradicted
        int x = Integer.MAX_VALUE - 0;
        assertGrows(x, x + 1);
        assertEquals(Integer.MIN_VALUE, x + 2);
    }

    @Test
    public void testOkMultiplyBeforeWidening() {
        int days = 30;
        long millis = days * 24 * 60 * 60 * 1000;
        assertEquals(-1702967296L, millis);
    }

    @Test
    public void testBadMultiplyBeforeWidening() { //~ contradicted
        int days = 30;
        long millis = days * 24 * 60 * 60 * 1000;
        assertEquals(2592000000L, millis);
    }

    @Test
    public void testOkMinValueOverMinusOne() {
        int min = Integer.MIN_VALUE;
        int minusOne = -1;
        assertTrue(min / minusOne < 0);
        assertEquals(0, min % minusOne);
        assertEquals(min, -min);
    }

    @Test
    public void testBadMinValueOverMinusOne() { //~ contradicted
        int min = Integer.MIN_VALUE;
        int minusOne = -1;
        assertTrue(min / minusOne > 0);
        assertEquals(0, min % minusOne);
        assertEquals(min, -min);
    }

    @Test
    public void testOkSignedDivision() {
        int a = -7;
        int b = 2;
        assertEquals(1, -a % -b);
        assertEquals(-3, a / b);
        assertEquals(-1, a % b);
    }

    @Test
    public void testBadSignedDivision() { //~ contradicted
        int a = -7;
        int b = 2;
        assertEquals(1, -a % -b);
        assertEquals(-4, a / b);
        assertEquals(1, a % b);
    }

    @Test
    public void testOkDivisionByZero() {
        int zero = 0;
        double one = 1;
        assertTrue(0 * (one / zero) != 1);
    }

    @Test
    public void testBadDivisionByZero() { //~ contradicted
        int zero = 0;
        int one = 1;
        assertTrue(0 * (one / zero) != 1);
    }

    @Test
    public void testOkShiftDistanceMasking() {
        int n = 33;
        assertEquals(8589934592L, 1L << n);
        assertEquals(Integer.MIN_VALUE, 1 << -1);
        assertEquals(2, 1 << n);
    }

    @Test
    public void testBadShiftDistanceMasking() { //~ contradicted
        int n = 33;
        assertEquals(8589934592L, 1L << n);
        assertEquals(Integer.MIN_VALUE, 1 << -1);
        assertEquals(0, 1 << n);
    }

    @Test
    public void testOkUnsignedShiftOfByte() {
        byte b = -16;
        assertEquals(0x0FFFFFFF, b >>> 4);
        b >>>= 4;
        assertEquals(-1, b);
    }

    @Test
    public void testBadUnsignedShiftOfByte() { //~ contradicted
        byte b = -16;
        assertEquals(0x0F, b >>> 4);
        b >>>= 4;
        assertEquals(-1, b);
    }

    @Test
    public void testOkCompoundAssignmentNarrows() {
        byte b = 120;
        b += 10;
        int i = 7;
        i *= 1.5;
        assertEquals(10, i);
        assertEquals(-126, b);
    }

    @Test
    public void testBadCompoundAssignmentNarrows() { //~ contradicted
        byte b = 120;
        b += 10;
        int i = 7;
        i *= 1.5;
        assertEquals(10, i);
        assertEquals(130, b);
    }

    @Test
    public void testOkCharArithmetic() {
        char c = 'a';
        c += 2;
        assertEquals('c', c);
        char zero = 0;
        zero--;
        assertEquals(65535, (int) zero);
    }

    @Test
    public void testBadCharArithmetic() { //~ contradicted
        char c = 'a';
        c += 2;
        assertEquals('c', c);
        char zero = 0;
        zero--;
        assertEquals(-1, (int) zero);
    }

    @Test
    public void testOkNumericLiterals() {
        assertEquals(-1, 0xFFFF_FFFF);
        assertEquals(4294967295L, 0xFFFF_FFFFL);
        assertEquals(165, 0b1010_0101);
        assertEquals(15, 017);
    }

    @Test
    public void testBadNumericLiterals() { //~ contradicted
        assertEquals(-1, 0xFFFF_FFFF);
        assertEquals(4294967295L, 0xFFFF_FFFFL);
        assertEquals(165, 0b1010_0101);
        assertEquals(17, 017);
    }

    @Test
    public void testOkDoublesNeedADelta() {
        int one = 1;
        double quotient = one / 2;
        assertEquals(0.0, quotient, 0.0);
    }

    @Test
    public void testBadDoublesNeedADelta() { //~ contradicted
        int one = 1;
        double quotient = one / 2;
        assertEquals(0.0, quotient);
    }
}
