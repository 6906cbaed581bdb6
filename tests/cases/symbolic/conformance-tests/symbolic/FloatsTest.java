package symbolic;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** IEEE 754 on unknown values. */
public class FloatsTest {
    final double d = Any.aDouble();
    final float f = Any.aFloat();

    @Test
    public void notANumber() {
        assertTrue(d < 0 || d >= 0 || d != d);
    }

    @Test
    public void notANumberTwin() { //~ unproved
        assertTrue(d < 0 || d >= 0);
    }

    @Test
    public void infinityMinusItself() {
        if (f > -1e9f && f < 1e9f) assertTrue(f - f == 0);
    }

    @Test
    public void infinityMinusItselfTwin() { //~ unproved
        if (f == f) assertTrue(f - f == 0);
    }

    @Test
    public void additionMayAbsorb() {
        if (f == f) assertTrue(f + 1 >= f);
    }

    @Test
    public void additionMayAbsorbTwin() { //~ unproved
        if (f == f) assertTrue(f + 1 > f);
    }

    @Test
    public void equalZerosDiffer() {
        if (f == 0) assertTrue(1 / f > 0 || 1 / f < 0);
    }

    @Test
    public void equalZerosDifferTwin() { //~ unproved
        if (f == 0) assertTrue(1 / f > 0);
    }

    @Test
    public void floatWidensExactly() {
        if (f == f && d == d) assertTrue((float) (double) f == f);
    }

    @Test
    public void floatWidensExactlyTwin() { //~ unproved
        if (f == f && d == d) assertTrue((float) d == d);
    }

    @Test
    public void intToFloatRounds() {
        int n = Any.between(16777210, 16777216);
        assertTrue((int) (float) n == n);
    }

    @Test
    public void intToFloatRoundsTwin() { //~ unproved
        int n = Any.between(16777210, 16777217);
        assertTrue((int) (float) n == n);
    }

    @Test
    public void castSaturates() {
        if (d > 3e9) assertTrue((int) d == 0x7fffffff);
    }

    @Test
    public void castSaturatesTwin() { //~ unproved
        if (d > 2e9) assertTrue((int) d == 0x7fffffff);
    }
}
