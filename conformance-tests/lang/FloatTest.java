package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class FloatTest {
    @Test
    public void classifiesValues() {
        assertTrue(Float.isNaN(Float.NaN));
        assertTrue(Float.isInfinite(Float.NEGATIVE_INFINITY));
        assertTrue(Float.isFinite(Float.MAX_VALUE));
        assertFalse(Float.isFinite(Float.NaN));
    }

    @Test
    public void narrowsTowardZero() {
        assertEquals(-2, Float.valueOf(-2.75f).intValue());
        assertEquals(0L, Float.valueOf(Float.NaN).longValue());
        assertEquals(44, Float.valueOf(300f).byteValue());
    }

    @Test
    public void equalityGoesByBits() {
        assertTrue(Float.valueOf(Float.NaN).equals(Float.NaN));
        assertFalse(Float.valueOf(0.0f).equals(-0.0f));
        assertFalse(Float.valueOf(1.0f).equals(null));
    }

    @Test
    public void orderIsTotal() {
        assertTrue(Float.compare(-0.0f, 0.0f) < 0);
        assertTrue(Float.compare(Float.NaN, Float.POSITIVE_INFINITY) > 0);
        assertThrows(NullPointerException.class, () -> Float.valueOf(1.0f).compareTo(null));
    }

    @Test
    public void convertsToBits() {
        assertEquals(0x3f800000, Float.floatToIntBits(1.0f));
        assertEquals(0x7fc00000, Float.floatToIntBits(Float.NaN));
        assertEquals(1, Float.floatToRawIntBits(Float.MIN_VALUE));
    }

    @Test
    public void convertsFromBits() {
        assertEquals(1.0f, Float.intBitsToFloat(0x3f800000), 0);
        assertTrue(Float.isNaN(Float.intBitsToFloat(-1)));
    }

    @Test
    public void hashesTheBits() {
        assertEquals(0, Float.hashCode(0.0f));
        assertEquals(0x3f800000, Float.valueOf(1.0f).hashCode());
    }

    @Test
    public void parsesEachForm() {
        assertEquals(-150.0f, Float.parseFloat(" -1.5e2 "), 0);
        assertEquals(3.0f, Float.parseFloat("0x1.8p1"), 0);
        assertEquals(0.1f, Float.parseFloat(".1d"), 0);
        assertTrue(Float.valueOf("NaN").isNaN());
    }

    @Test
    public void parsesBeyondTheRange() {
        assertTrue(Float.isInfinite(Float.parseFloat("1e400")));
        assertEquals(0.0f, Float.parseFloat("1e-400"), 0);
    }

    @Test
    public void rejectsMalformedText() {
        assertThrows(NumberFormatException.class, () -> Float.parseFloat(""));
        assertThrows(NumberFormatException.class, () -> Float.parseFloat("0x1.8"));
        assertThrows(NullPointerException.class, () -> Float.parseFloat(null));
    }

    @Test
    public void writesDecimal() {
        assertEquals("12.5", Float.toString(12.5f));
        assertEquals("-0.0", Float.toString(-0.0f));
        assertEquals("1.25E7", Float.toString(1.25e7f));
    }

    @Test
    public void writesHexadecimal() {
        assertEquals("-0x1.8p3", Float.toHexString(-12.0f));
        assertEquals("0x0.0p0", Float.toHexString(0.0f));
        assertEquals("NaN", Float.toHexString(Float.NaN));
    }

    @Test
    public void combinesTwoValues() {
        assertEquals(3.5f, Float.sum(1.5f, 2.0f), 0);
        assertEquals(2.0f, Float.max(1.5f, 2.0f), 0);
        assertTrue(Float.isNaN(Float.min(1.5f, Float.NaN)));
    }

    @Test
    public void writesTheFewestDigits() {
        assertEquals("3.4028235E38", Float.toString(Float.MAX_VALUE));
        assertEquals("0.33333334", Float.toString(1f / 3));
        assertEquals("1.0E-4", Float.toString(1e-4f));
    }
}
