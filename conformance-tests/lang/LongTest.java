package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Properties;
import org.junit.Test;

public class LongTest {
    @Test
    public void constants() {
        assertEquals(64, Long.SIZE);
        assertEquals(8, Long.BYTES);
        assertSame(long.class, Long.TYPE);
    }

    @Test
    public void constructors() {
        assertEquals(7, new Long(7L).longValue());
        assertEquals(-7, new Long("-7").longValue());
        assertThrows(NumberFormatException.class, () -> new Long("seven"));
    }

    @Test
    public void valueOf() {
        assertSame(Long.valueOf(127L), Long.valueOf(127L));
        assertEquals(12, Long.valueOf("+12").longValue());
        assertEquals(-35, Long.valueOf("-z", 36).longValue());
        assertThrows(NumberFormatException.class, () -> Long.valueOf("2", 2));
    }

    @Test
    public void parsesTheLimits() {
        assertEquals(Long.MAX_VALUE, Long.parseLong("9223372036854775807"));
        assertEquals(Long.MIN_VALUE, Long.parseLong("-9223372036854775808"));
        assertThrows(NumberFormatException.class, () -> Long.parseLong("9223372036854775808"));
        assertThrows(NumberFormatException.class, () -> Long.parseLong("-9223372036854775809"));
    }

    @Test
    public void rejectsMalformedNumerals() {
        assertThrows(NumberFormatException.class, () -> Long.parseLong(null));
        assertThrows(NumberFormatException.class, () -> Long.parseLong(""));
        assertThrows(NumberFormatException.class, () -> Long.parseLong("-"));
        assertThrows(NumberFormatException.class, () -> Long.parseLong(" 1"));
    }

    @Test
    public void parsesInARadix() {
        assertEquals(31, Long.parseLong("1F", 16));
        assertThrows(NumberFormatException.class, () -> Long.parseLong("0", 1));
        assertThrows(NumberFormatException.class, () -> Long.parseLong("0", 37));
    }

    @Test
    public void decode() {
        assertEquals(31, Long.decode("0x1f").longValue());
        assertEquals(-16, Long.decode("-#10").longValue());
        assertEquals(15, Long.decode("017").longValue());
        assertThrows(NumberFormatException.class, () -> Long.decode("0x-1"));
    }

    @Test
    public void conversions() {
        Long box = -3L;
        assertEquals(-3, box.byteValue());
        assertEquals(-3, box.shortValue());
        assertEquals(-3, box.intValue());
        assertEquals(-3L, box.longValue());
        assertEquals(-3f, box.floatValue(), 0);
        assertEquals(-3d, box.doubleValue(), 0);
    }

    @Test
    public void equalsAndHashCode() {
        Long box = 9L;
        assertTrue(box.equals(new Long(9L)));
        assertFalse(box.equals("9"));
        assertFalse(box.equals(null));
        assertEquals(9, box.hashCode());
        assertEquals(0, Long.hashCode(-1L));
    }

    @Test
    public void ordering() {
        assertTrue(Long.compare(Long.MIN_VALUE, Long.MAX_VALUE) < 0);
        assertTrue(Long.compareUnsigned(Long.MIN_VALUE, Long.MAX_VALUE) > 0);
        assertEquals(0, Long.valueOf(4L).compareTo(4L));
        assertThrows(NullPointerException.class, () -> Long.valueOf(4L).compareTo(null));
    }

    @Test
    public void printsInDecimal() {
        assertEquals("-9223372036854775808", Long.toString(Long.MIN_VALUE));
        assertEquals("0", Long.valueOf(0L).toString());
    }

    @Test
    public void printsInARadix() {
        assertEquals("-z", Long.toString(-35, 36));
        assertEquals("35", Long.toString(35, 99));
        assertEquals("101", Long.toBinaryString(5));
        assertEquals("10", Long.toOctalString(8));
        assertEquals("ffffffffffffffff", Long.toHexString(-1));
    }

    @Test
    public void unsignedNumerals() {
        assertEquals("18446744073709551615", Long.toUnsignedString(-1));
        assertEquals("8000000000000000", Long.toUnsignedString(Long.MIN_VALUE, 16));
        assertEquals(-1, Long.parseUnsignedLong("18446744073709551615"));
        assertEquals(255, Long.parseUnsignedLong("ff", 16));
        assertThrows(NumberFormatException.class, () -> Long.parseUnsignedLong("-1"));
    }

    @Test
    public void parsesARange() {
        assertEquals(-12, Long.parseLong("a-12b", 1, 4, 10));
        assertEquals(18, Long.parseUnsignedLong("a-12b", 2, 4, 16));
        assertThrows(IndexOutOfBoundsException.class, () -> Long.parseLong("12", 0, 3, 10));
    }

    @Test
    public void unsignedDivision() {
        assertEquals(Long.MAX_VALUE, Long.divideUnsigned(-1, 2));
        assertEquals(5, Long.remainderUnsigned(-1, 10));
        assertThrows(ArithmeticException.class, () -> Long.divideUnsigned(1, 0));
    }

    @Test
    public void countsBits() {
        assertEquals(64, Long.bitCount(-1));
        assertEquals(63, Long.numberOfLeadingZeros(1));
        assertEquals(64, Long.numberOfTrailingZeros(0));
        assertEquals(8, Long.highestOneBit(12));
        assertEquals(4, Long.lowestOneBit(12));
    }

    @Test
    public void movesBits() {
        assertEquals(Long.MIN_VALUE, Long.reverse(1));
        assertEquals(1L << 56, Long.reverseBytes(1));
        assertEquals(1, Long.rotateLeft(Long.MIN_VALUE, 1));
        assertEquals(2, Long.rotateRight(1, -1));
    }

    @Test
    public void arithmetic() {
        assertEquals(-1, Long.signum(Long.MIN_VALUE));
        assertEquals(Long.MIN_VALUE, Long.sum(Long.MAX_VALUE, 1));
        assertEquals(2, Long.max(-1, 2));
        assertEquals(-1, Long.min(-1, 2));
    }

    @Test
    public void readsAProperty() {
        Properties saved = System.getProperties();
        System.setProperties(new Properties());
        try {
            System.setProperty("width", "0x10");
            assertEquals(16, Long.getLong("width").longValue());
            assertEquals(3, Long.getLong("height", 3L).longValue());
            assertNull(Long.getLong("height", null));
        } finally {
            System.setProperties(saved);
        }
    }
}
