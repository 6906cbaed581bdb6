package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ShortTest {
    @Test
    public void constants() {
        assertEquals(16, Short.SIZE);
        assertEquals(2, Short.BYTES);
        assertSame(short.class, Short.TYPE);
    }

    @Test
    public void constructors() {
        assertEquals(7, new Short((short) 7).shortValue());
        assertEquals(-7, new Short("-7").shortValue());
        assertThrows(NumberFormatException.class, () -> new Short("seven"));
    }

    @Test
    public void valueOf() {
        assertSame(Short.valueOf((short) 127), Short.valueOf((short) 127));
        assertEquals(12, Short.valueOf("+12").shortValue());
        assertEquals(-35, Short.valueOf("-z", 36).shortValue());
        assertThrows(NumberFormatException.class, () -> Short.valueOf("2", 2));
    }

    @Test
    public void parsesTheLimits() {
        assertEquals(Short.MAX_VALUE, Short.parseShort("32767"));
        assertEquals(Short.MIN_VALUE, Short.parseShort("-32768"));
        assertThrows(NumberFormatException.class, () -> Short.parseShort("32768"));
        assertThrows(NumberFormatException.class, () -> Short.parseShort("-32769"));
    }

    @Test
    public void rejectsMalformedNumerals() {
        assertThrows(NumberFormatException.class, () -> Short.parseShort(null));
        assertThrows(NumberFormatException.class, () -> Short.parseShort(""));
        assertThrows(NumberFormatException.class, () -> Short.parseShort("-"));
        assertThrows(NumberFormatException.class, () -> Short.parseShort(" 1"));
    }

    @Test
    public void parsesInARadix() {
        assertEquals(31, Short.parseShort("1F", 16));
        assertThrows(NumberFormatException.class, () -> Short.parseShort("0", 1));
        assertThrows(NumberFormatException.class, () -> Short.parseShort("0", 37));
    }

    @Test
    public void decode() {
        assertEquals(31, Short.decode("0x1f").shortValue());
        assertEquals(-16, Short.decode("-#10").shortValue());
        assertEquals(15, Short.decode("017").shortValue());
        assertThrows(NumberFormatException.class, () -> Short.decode("0x-1"));
    }

    @Test
    public void conversions() {
        Short box = (short) -3;
        assertEquals(-3, box.byteValue());
        assertEquals(-3, box.shortValue());
        assertEquals(-3, box.intValue());
        assertEquals(-3L, box.longValue());
        assertEquals(-3f, box.floatValue(), 0);
        assertEquals(-3d, box.doubleValue(), 0);
    }

    @Test
    public void equalsAndHashCode() {
        Short box = (short) 9;
        assertTrue(box.equals(new Short((short) 9)));
        assertFalse(box.equals("9"));
        assertFalse(box.equals(null));
        assertEquals(9, box.hashCode());
        assertEquals(-1, Short.hashCode((short) -1));
    }

    @Test
    public void ordering() {
        assertTrue(Short.compare(Short.MIN_VALUE, Short.MAX_VALUE) < 0);
        assertTrue(Short.compareUnsigned(Short.MIN_VALUE, Short.MAX_VALUE) > 0);
        assertEquals(0, Short.valueOf((short) 4).compareTo((short) 4));
        assertThrows(NullPointerException.class, () -> Short.valueOf((short) 4).compareTo(null));
    }

    @Test
    public void printsInDecimal() {
        assertEquals("-32768", Short.toString(Short.MIN_VALUE));
        assertEquals("0", Short.valueOf((short) 0).toString());
    }

    @Test
    public void widensWithoutSign() {
        assertEquals(65535L, Short.toUnsignedLong((short) -1));
        assertEquals(32768, Short.toUnsignedInt(Short.MIN_VALUE));
    }

    @Test
    public void reverseBytes() {
        assertEquals((short) 0x8012, Short.reverseBytes((short) 0x1280));
    }
}
