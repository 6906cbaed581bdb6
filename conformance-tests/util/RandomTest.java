package util;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Random;
import org.junit.Test;

public class RandomTest {
    @Test
    public void intsBelowABound() {
        int value = new Random().nextInt(6);
        assertTrue(value >= 0 && value < 6);
    }

    @Test
    public void intsInARange() {
        int value = new Random().nextInt(-3, 3);
        assertTrue(value >= -3 && value < 3);
    }

    @Test
    public void longsBelowABound() {
        long value = new Random().nextLong(9);
        assertTrue(value >= 0 && value < 9);
    }

    @Test
    public void longsInARange() {
        long value = new Random().nextLong(4, 5);
        assertTrue(value == 4);
    }

    @Test
    public void doublesBelowOne() {
        double value = new Random().nextDouble();
        assertTrue(value >= 0 && value < 1);
    }

    @Test
    public void floatsBelowOne() {
        float value = new Random().nextFloat();
        assertTrue(value >= 0 && value < 1);
    }

    @Test
    public void aBoundMustBePositive() {
        assertThrows(IllegalArgumentException.class, () -> new Random(1).nextInt(0));
    }

    @Test
    public void aRangeMustNotBeEmpty() {
        assertThrows(IllegalArgumentException.class, () -> new Random(1).nextLong(2, 2));
    }

    @Test
    public void aBoundMustBeFinite() {
        assertThrows(IllegalArgumentException.class, () -> new Random(1).nextDouble(Double.NaN));
    }

    @Test
    public void bytesNeedAnArray() {
        assertThrows(NullPointerException.class, () -> new Random(1).nextBytes(null));
    }
}
