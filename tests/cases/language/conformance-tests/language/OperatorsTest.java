package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Operators, their order of evaluation, and the corners of integer and IEEE 754 arithmetic. */
public class OperatorsTest {
    @Test
    public void overflowWraps() {
        int n = 0x7fffffff;
        assertTrue(n + 1 < n);
    }

    @Test
    public void overflowWrapsTwin() { //~ contradicted
        int n = 0x7fffffff;
        assertTrue(n + 1 > n);
    }

    @Test
    public void smallestDividedByMinusOne() {
        long n = 1L << 63;
        assertTrue(n / -1 == n);
    }

    @Test
    public void smallestDividedByMinusOneTwin() { //~ contradicted
        long n = 1L << 63;
        assertTrue(n / -1 != n);
    }

    @Test
    public void divisionTruncates() {
        int n = -7;
        assertEquals(-31, n / 2 * 10 + n % 2);
    }

    @Test
    public void divisionTruncatesTwin() { //~ contradicted
        int n = -7;
        assertEquals(-39, n / 2 * 10 + n % 2);
    }

    @Test(expected = ArithmeticException.class)
    public void remainderByZero() {
        long n = 0;
        n %= n;
    }

    @Test
    public void remainderByZeroTwin() { //~ contradicted
        long n = 0;
        n %= n;
    }

    @Test
    public void shiftDistanceIsMasked() {
        int n = 1;
        assertEquals(2, n << 33L);
    }

    @Test
    public void shiftDistanceIsMaskedTwin() { //~ contradicted
        int n = 1;
        assertEquals(0, n << 33L);
    }

    @Test
    public void unsignedShiftOfByte() {
        byte b = -1;
        b >>>= 1;
        assertEquals(-1, b);
    }

    @Test
    public void unsignedShiftOfByteTwin() { //~ contradicted
        byte b = -1;
        b >>>= 1;
        assertEquals(127, b);
    }

    @Test
    public void longShifts() {
        long n = -8;
        assertEquals(-3, (n >> 1) + (n >>> -1));
    }

    @Test
    public void longShiftsTwin() { //~ contradicted
        long n = -8;
        assertEquals(-4, (n >> 1) + (n >>> -1));
    }

    @Test
    public void bitOperators() {
        int n = 12;
        assertEquals(-3, ~(n & 10 ^ 3 | 0) + 9);
    }

    @Test
    public void bitOperatorsTwin() { //~ contradicted
        int n = 12;
        assertEquals(2, ~(n & 10 ^ 3 | 0) + 9);
    }

    @Test
    public void narrowingChain() {
        int n = -1;
        assertEquals(65535, (int) (char) (byte) n);
    }

    @Test
    public void narrowingChainTwin() { //~ contradicted
        int n = -1;
        assertEquals(255, (int) (char) (byte) n);
    }

    @Test
    public void shortCircuit() {
        int n = 0;
        boolean b = n++ > 0 && n++ > 0 | n++ > 0;
        b = true | n++ > 0;
        assertEquals(2, n);
    }

    @Test
    public void shortCircuitTwin() { //~ contradicted
        int n = 0;
        boolean b = n++ > 0 && n++ > 0 | n++ > 0;
        b = true | n++ > 0;
        assertEquals(4, n);
    }

    @Test
    public void leftOperandFirst() {
        int n = 1;
        n += n++ + ++n;
        assertEquals(5, n);
    }

    @Test
    public void leftOperandFirstTwin() { //~ contradicted
        int n = 1;
        n += n++ + ++n;
        assertEquals(7, n);
    }

    @Test
    public void parenthesisedNameIsNoCast() {
        int a = 5, b = 2;
        assertEquals(10, (a) - b + ((a) + b));
    }

    @Test
    public void parenthesisedNameIsNoCastTwin() { //~ contradicted
        int a = 5, b = 2;
        assertEquals(0, (a) - b + ((a) + b));
    }

    @Test
    public void literals() {
        assertEquals(39, 010 + 0x1_0 + 0b1111 + (0xFFFFFFFF + 1));
    }

    @Test
    public void literalsTwin() { //~ contradicted
        assertEquals(41, 010 + 0x1_0 + 0b1111 + (0xFFFFFFFF + 1));
    }

    @Test
    public void notANumber() {
        double n = 0.0 / 0;
        assertTrue(!(n == n || n < 0 || n >= 0));
    }

    @Test
    public void notANumberTwin() { //~ contradicted
        double n = 0.0 / 0;
        assertTrue((n == n || n < 0 || n >= 0));
    }

    @Test
    public void negativeZero() {
        double z = 0;
        assertTrue(1 / -z < 1 / (0 - z));
    }

    @Test
    public void negativeZeroTwin() { //~ contradicted
        double z = 0;
        assertTrue(1 / -z > 1 / (0 - z));
    }

    @Test
    public void floatingCastsSaturate() {
        double d = 1e30;
        assertEquals(-1, (byte) d + (int) (d * 0 / 0));
    }

    @Test
    public void floatingCastsSaturateTwin() { //~ contradicted
        double d = 1e30;
        assertEquals(127, (byte) d + (int) (d * 0 / 0));
    }

    @Test
    public void floatingRemainder() {
        double d = -5.5;
        assertTrue(d % 2 == -1.5);
    }

    @Test
    public void floatingRemainderTwin() { //~ contradicted
        double d = -5.5;
        assertTrue(d % 2 == 0.5);
    }

    @Test
    public void intPromotesToFloat() {
        int n = 16777217;
        assertTrue(n == 16777216f);
    }

    @Test
    public void intPromotesToFloatTwin() { //~ contradicted
        int n = 16777217;
        assertTrue(n != 16777216f);
    }

    @Test
    public void longRoundsOnceToFloat() {
        long n = (1L << 60) + (1L << 36) + 1;
        assertTrue((float) n != (float) (double) n);
    }

    @Test
    public void longRoundsOnceToFloatTwin() { //~ contradicted
        long n = (1L << 60) + (1L << 36) + 1;
        assertTrue((float) n == (float) (double) n);
    }

    @Test
    public void floatLiteralRoundsOnce() {
        assertTrue(1.00000017881393421514957253748434595763683319091796875001f != 1f + 0x1p-22f);
    }

    @Test
    public void floatLiteralRoundsOnceTwin() { //~ contradicted
        assertTrue(1.00000017881393421514957253748434595763683319091796875001f == 1f + 0x1p-22f);
    }

    @Test
    public void subnormals() {
        double d = 0x0.0000000000001p-1022;
        assertTrue(d > 0 && d / 2 == 0);
    }

    @Test
    public void subnormalsTwin() { //~ contradicted
        double d = 0x0.0000000000001p-1022;
        assertTrue(d > 0 && d / 2 > 0);
    }
}
