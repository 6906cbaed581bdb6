package symbolic;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Integer and bit operators on unknown values. */
public class IntegersTest {
    final int x = Any.anInt(), y = Any.anInt();
    final long big = Any.aLong();

    @Test
    public void additionWraps() {
        if (x < 0x7fffffff) assertTrue(x + 1 > x);
    }

    @Test
    public void additionWrapsTwin() { //~ unproved
        if (true) assertTrue(x + 1 > x);
    }

    @Test
    public void subtractionUndoesAddition() {
        assertTrue(x + y - y == x);
    }

    @Test
    public void subtractionUndoesAdditionTwin() { //~ unproved
        assertTrue(x + y - y == y);
    }

    @Test
    public void negationOfSmallest() {
        assertTrue((x < 0 ? -x : x) >= 0 || x == 1 << 31);
    }

    @Test
    public void negationOfSmallestTwin() { //~ unproved
        assertTrue((x < 0 ? -x : x) >= 0);
    }

    @Test
    public void divisionAndRemainder() {
        assertTrue(x / 7 * 7 + x % 7 == x && x % 7 > -7);
    }

    @Test
    public void divisionAndRemainderTwin() { //~ unproved
        assertTrue(x / 7 * 7 + x % 7 == x && x % 7 > -1);
    }

    @Test
    public void divisorMayBeZero() {
        if (y != 0) assertTrue(0 / y == 0);
    }

    @Test
    public void divisorMayBeZeroTwin() { //~ unproved
        if (true) assertTrue(0 / y == 0);
    }

    @Test
    public void quotientOverflows() {
        if (x < 0 && x != 1 << 31) assertTrue(x / -1 > 0);
    }

    @Test
    public void quotientOverflowsTwin() { //~ unproved
        if (x < 0) assertTrue(x / -1 > 0);
    }

    @Test
    public void wideningBeforeProduct() {
        assertTrue((long) x * 3 == 3L * x);
    }

    @Test
    public void wideningBeforeProductTwin() { //~ unproved
        assertTrue(x * 3 == 3L * x);
    }

    @Test
    public void narrowing() {
        assertTrue((char) x >= 0 && (byte) big < 128);
    }

    @Test
    public void narrowingTwin() { //~ unproved
        assertTrue((short) x >= 0 && (byte) big < 128);
    }

    @Test
    public void masks() {
        assertTrue((x & 255) <= 255 && (x | 1) != 0);
    }

    @Test
    public void masksTwin() { //~ unproved
        assertTrue((x & 255) <= 254 && (x | 1) != 0);
    }

    @Test
    public void exclusiveOr() {
        assertTrue((x ^ y ^ y) == x && ~x == -x - 1);
    }

    @Test
    public void exclusiveOrTwin() { //~ contradicted
        assertTrue((x ^ y ^ y) == x && ~x == -x);
    }

    @Test
    public void lowestBit() {
        int n = Any.between(1, 255);
        assertTrue((n & -n) <= n);
    }

    @Test
    public void lowestBitTwin() { //~ unproved
        int n = Any.between(1, 255);
        assertTrue((n & -n) < n);
    }

    @Test
    public void shiftDistanceIsMasked() {
        assertTrue(1 << y != 0 && 1 << y != 0);
    }

    @Test
    public void shiftDistanceIsMaskedTwin() { //~ unproved
        assertTrue(1 << y != 0 && 1 << y > 0);
    }

    @Test
    public void unsignedShift() {
        assertTrue(big >>> 1 >= 0);
    }

    @Test
    public void unsignedShiftTwin() { //~ unproved
        assertTrue(big >> 1 >= 0);
    }

    @Test
    public void shiftRoundsDown() {
        if (x >= 0) assertTrue(x >> 1 == x / 2);
    }

    @Test
    public void shiftRoundsDownTwin() { //~ unproved
        if (true) assertTrue(x >> 1 == x / 2);
    }

    @Test
    public void longHalves() {
        assertTrue(((big >> 32 << 32) | ((int) big & 0xffffffffL)) == big);
    }

    @Test
    public void longHalvesTwin() { //~ unproved
        assertTrue(((big >> 32 << 32) | ((int) big)) == big);
    }

    @Test
    public void alwaysFalse() { //~ contradicted
        assertTrue(Any.between(1, 5) * 2 > 10);
    }

    @Test
    public void boxesAreSharedWhenSmall() {
        int n = Any.between(0, 127);
        Integer a = n, b = n;
        assertTrue(a == b);
    }

    @Test
    public void boxesAreSharedWhenSmallTwin() { //~ unproved
        int n = Any.between(0, 128);
        Integer a = n, b = n;
        assertTrue(a == b);
    }
}
