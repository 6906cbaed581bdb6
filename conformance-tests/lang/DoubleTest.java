package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class DoubleTest {
    @Test
    public void classifiesValues() {
        assertTrue(Double.isNaN(Double.NaN));
        assertTrue(Double.isInfinite(Double.NEGATIVE_INFINITY));
        assertTrue(Double.isFinite(Double.MAX_VALUE));
        assertFalse(Double.isFinite(Double.NaN));
    }

    @Test
    public void narrowsTowardZero() {
        assertEquals(-2, Double.valueOf(-2.75).intValue());
        assertEquals(0L, Double.valueOf(Double.NaN).longValue());
        assertEquals(44, Double.valueOf(300.0).byteValue());
    }

    @Test
    public void equalityGoesByBits() {
        assertTrue(Double.valueOf(Double.NaN).equals(Double.NaN));
        assertFalse(Double.valueOf(0.0).equals(-0.0));
        assertFalse(Double.valueOf(1.0).equals(null));
    }

    @Test
    public void orderIsTotal() {
        assertTrue(Double.compare(-0.0, 0.0) < 0);
        assertTrue(Double.compare(Double.NaN, Double.POSITIVE_INFINITY) > 0);
        assertThrows(NullPointerException.class, () -> Double.valueOf(1.0).compareTo(null));
    }

    @Test
    public void convertsToBits() {
        assertEquals(0x3ff0000000000000L, Double.doubleToLongBits(1.0));
        assertEquals(0x7ff8000000000000L, Double.doubleToLongBits(Double.NaN));
        assertEquals(1, Double.doubleToRawLongBits(Double.MIN_VALUE));
    }

    @Test
    public void convertsFromBits() {
        assertEquals(1.0, Double.longBitsToDouble(0x3ff0000000000000L), 0);
        assertTrue(Double.isNaN(Double.longBitsToDouble(-1)));
    }

    @Test
    public void hashesTheBits() {
        assertEquals(0, Double.hashCode(0.0));
        assertEquals(0x3ff00000, Double.valueOf(1.0).hashCode());
    }

    @Test
    public void parsesEachForm() {
        assertEquals(-150.0, Double.parseDouble(" -1.5e2 "), 0);
        assertEquals(3.0, Double.parseDouble("0x1.8p1"), 0);
        assertEquals(0.1, Double.parseDouble(".1d"), 0);
        assertTrue(Double.valueOf("NaN").isNaN());
    }

    @Test
    public void parsesBeyondTheRange() {
        assertTrue(Double.isInfinite(Double.parseDouble("1e400")));
        assertEquals(0.0, Double.parseDouble("1e-400"), 0);
    }

    @Test
    public void rejectsMalformedText() {
        assertThrows(NumberFormatException.class, () -> Double.parseDouble(""));
        assertThrows(NumberFormatException.class, () -> Double.parseDouble("0x1.8"));
        assertThrows(NullPointerException.class, () -> Double.parseDouble(null));
    }

    @Test
    public void writesDecimal() {
        assertEquals("12.5", Double.toString(12.5));
        assertEquals("-0.0", Double.toString(-0.0));
        assertEquals("1.25E7", Double.toString(1.25e7));
    }

    @Test
    public void writesHexadecimal() {
        assertEquals("-0x1.8p3", Double.toHexString(-12.0));
        assertEquals("0x0.0p0", Double.toHexString(0.0));
        assertEquals("NaN", Double.toHexString(Double.NaN));
    }

    @Test
    public void combinesTwoValues() {
        assertEquals(3.5, Double.sum(1.5, 2.0), 0);
        assertEquals(2.0, Double.max(1.5, 2.0), 0);
        assertTrue(Double.isNaN(Double.min(1.5, Double.NaN)));
    }

    @Test
    public void writesTheFewestDigits() {
        assertEquals("23.514999389648438", Double.toString(23.515f));
        assertEquals("1.0E-5", Double.toString(0.00001));
        assertEquals("0.30000000000000004", Double.toString(0.1 + 0.2));
        assertEquals("-6.02214076E23", Double.toString(-6.02214076e23));
        assertEquals("4.9E-324", Double.toString(Double.MIN_VALUE));
        assertEquals("0.001", Double.toString(1e-3));
    }

    @Test
    public void describesItself() {
        Double half = 0.5;
        assertSame(half, half.describeConstable().get());
        assertSame(half, half.resolveConstantDesc(null));
    }
}
