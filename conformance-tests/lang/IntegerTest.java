package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Properties;
import org.junit.Test;

public class IntegerTest {
    @Test
    public void constants() {
        assertEquals(32, Integer.SIZE);
        assertEquals(4, Integer.BYTES);
        assertSame(int.class, Integer.TYPE);
    }

    @Test
    public void constructors() {
        assertEquals(7, new Integer(7).intValue());
        assertEquals(-7, new Integer("-7").intValue());
        assertThrows(NumberFormatException.class, () -> new Integer("seven"));
    }

    @Test
    public void valueOf() {
        assertSame(Integer.valueOf(127), Integer.valueOf(127));
        assertEquals(12, Integer.valueOf("+12").intValue());
        assertEquals(-35, Integer.valueOf("-z", 36).intValue());
        assertThrows(NumberFormatException.class, () -> Integer.valueOf("2", 2));
    }

    @Test
    public void parsesTheLimits() {
        assertEquals(Integer.MAX_VALUE, Integer.parseInt("2147483647"));
        assertEquals(Integer.MIN_VALUE, Integer.parseInt("-2147483648"));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt("2147483648"));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt("-2147483649"));
    }

    @Test
    public void rejectsMalformedNumerals() {
        assertThrows(NumberFormatException.class, () -> Integer.parseInt(null));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt(""));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt("-"));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt(" 1"));
    }

    @Test
    public void parsesInARadix() {
        assertEquals(31, Integer.parseInt("1F", 16));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt("0", 1));
        assertThrows(NumberFormatException.class, () -> Integer.parseInt("0", 37));
    }

    @Test
    public void decode() {
        assertEquals(31, Integer.decode("0x1f").intValue());
        assertEquals(-16, Integer.decode("-#10").intValue());
        assertEquals(15, Integer.decode("017").intValue());
        assertThrows(NumberFormatException.class, () -> Integer.decode("0x-1"));
    }

    @Test
    public void conversions() {
        Integer box = -3;
        assertEquals(-3, box.byteValue());
        assertEquals(-3, box.shortValue());
        assertEquals(-3, box.intValue());
        assertEquals(-3L, box.longValue());
        assertEquals(-3f, box.floatValue(), 0);
        assertEquals(-3d, box.doubleValue(), 0);
    }

    @Test
    public void equalsAndHashCode() {
        Integer box = 9;
        assertTrue(box.equals(new Integer(9)));
        assertFalse(box.equals("9"));
        assertFalse(box.equals(null));
        assertEquals(9, box.hashCode());
        assertEquals(-1, Integer.hashCode(-1));
    }

    @Test
    public void ordering() {
        assertTrue(Integer.compare(Integer.MIN_VALUE, Integer.MAX_VALUE) < 0);
        assertTrue(Integer.compareUnsigned(Integer.MIN_VALUE, Integer.MAX_VALUE) > 0);
        assertEquals(0, Integer.valueOf(4).compareTo(4));
        assertThrows(NullPointerException.class, () -> Integer.valueOf(4).compareTo(null));
    }

    @Test
    public void printsInDecimal() {
        assertEquals("-2147483648", Integer.toString(Integer.MIN_VALUE));
        assertEquals("0", Integer.valueOf(0).toString());
    }

    @Test
    public void widensWithoutSign() {
        assertEquals(4294967295L, Integer.toUnsignedLong(-1));
    }

    @Test
    public void printsInARadix() {
        assertEquals("-z", Integer.toString(-35, 36));
        assertEquals("35", Integer.toString(35, 99));
        assertEquals("101", Integer.toBinaryString(5));
        assertEquals("10", Integer.toOctalString(8));
        assertEquals("ffffffff", Integer.toHexString(-1));
    }

    @Test
    public void unsignedNumerals() {
        assertEquals("4294967295", Integer.toUnsignedString(-1));
        assertEquals("80000000", Integer.toUnsignedString(Integer.MIN_VALUE, 16));
        assertEquals(-1, Integer.parseUnsignedInt("4294967295"));
        assertEquals(255, Integer.parseUnsignedInt("ff", 16));
        assertThrows(NumberFormatException.class, () -> Integer.parseUnsignedInt("-1"));
    }

    @Test
    public void parsesARange() {
        assertEquals(-12, Integer.parseInt("a-12b", 1, 4, 10));
        assertEquals(18, Integer.parseUnsignedInt("a-12b", 2, 4, 16));
        assertThrows(IndexOutOfBoundsException.class, () -> Integer.parseInt("12", 0, 3, 10));
    }

    @Test
    public void unsignedDivision() {
        assertEquals(Integer.MAX_VALUE, Integer.divideUnsigned(-1, 2));
        assertEquals(5, Integer.remainderUnsigned(-1, 10));
        assertThrows(ArithmeticException.class, () -> Integer.divideUnsigned(1, 0));
    }

    @Test
    public void countsBits() {
        assertEquals(32, Integer.bitCount(-1));
        assertEquals(31, Integer.numberOfLeadingZeros(1));
        assertEquals(32, Integer.numberOfTrailingZeros(0));
        assertEquals(8, Integer.highestOneBit(12));
        assertEquals(4, Integer.lowestOneBit(12));
    }

    @Test
    public void movesBits() {
        assertEquals(Integer.MIN_VALUE, Integer.reverse(1));
        assertEquals(1 << 24, Integer.reverseBytes(1));
        assertEquals(1, Integer.rotateLeft(Integer.MIN_VALUE, 1));
        assertEquals(2, Integer.rotateRight(1, -1));
    }

    @Test
    public void arithmetic() {
        assertEquals(-1, Integer.signum(Integer.MIN_VALUE));
        assertEquals(Integer.MIN_VALUE, Integer.sum(Integer.MAX_VALUE, 1));
        assertEquals(2, Integer.max(-1, 2));
        assertEquals(-1, Integer.min(-1, 2));
    }

    @Test
    public void readsAProperty() {
        Properties saved = System.getProperties();
        System.setProperties(new Properties());
        try {
            System.setProperty("width", "0x10");
            assertEquals(16, Integer.getInteger("width").intValue());
            assertEquals(3, Integer.getInteger("height", 3).intValue());
            assertNull(Integer.getInteger("height", null));
        } finally {
            System.setProperties(saved);
        }
    }
}
