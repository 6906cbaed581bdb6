package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ByteTest {
    @Test
    public void constants() {
        assertEquals(8, Byte.SIZE);
        assertEquals(1, Byte.BYTES);
        assertSame(byte.class, Byte.TYPE);
    }

    @Test
    public void constructors() {
        assertEquals(7, new Byte((byte) 7).byteValue());
        assertEquals(-7, new Byte("-7").byteValue());
        assertThrows(NumberFormatException.class, () -> new Byte("seven"));
    }

    @Test
    public void valueOf() {
        assertSame(Byte.valueOf((byte) 127), Byte.valueOf((byte) 127));
        assertEquals(12, Byte.valueOf("+12").byteValue());
        assertEquals(-35, Byte.valueOf("-z", 36).byteValue());
        assertThrows(NumberFormatException.class, () -> Byte.valueOf("2", 2));
    }

    @Test
    public void parsesTheLimits() {
        assertEquals(Byte.MAX_VALUE, Byte.parseByte("127"));
        assertEquals(Byte.MIN_VALUE, Byte.parseByte("-128"));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte("128"));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte("-129"));
    }

    @Test
    public void rejectsMalformedNumerals() {
        assertThrows(NumberFormatException.class, () -> Byte.parseByte(null));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte(""));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte("-"));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte(" 1"));
    }

    @Test
    public void parsesInARadix() {
        assertEquals(31, Byte.parseByte("1F", 16));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte("0", 1));
        assertThrows(NumberFormatException.class, () -> Byte.parseByte("0", 37));
    }

    @Test
    public void decode() {
        assertEquals(31, Byte.decode("0x1f").byteValue());
        assertEquals(-16, Byte.decode("-#10").byteValue());
        assertEquals(15, Byte.decode("017").byteValue());
        assertThrows(NumberFormatException.class, () -> Byte.decode("0x-1"));
    }

    @Test
    public void conversions() {
        Byte box = (byte) -3;
        assertEquals(-3, box.byteValue());
        assertEquals(-3, box.shortValue());
        assertEquals(-3, box.intValue());
        assertEquals(-3L, box.longValue());
        assertEquals(-3f, box.floatValue(), 0);
        assertEquals(-3d, box.doubleValue(), 0);
    }

    @Test
    public void equalsAndHashCode() {
        Byte box = (byte) 9;
        assertTrue(box.equals(new Byte((byte) 9)));
        assertFalse(box.equals("9"));
        assertFalse(box.equals(null));
        assertEquals(9, box.hashCode());
        assertEquals(-1, Byte.hashCode((byte) -1));
    }

    @Test
    public void ordering() {
        assertTrue(Byte.compare(Byte.MIN_VALUE, Byte.MAX_VALUE) < 0);
        assertTrue(Byte.compareUnsigned(Byte.MIN_VALUE, Byte.MAX_VALUE) > 0);
        assertEquals(0, Byte.valueOf((byte) 4).compareTo((byte) 4));
        assertThrows(NullPointerException.class, () -> Byte.valueOf((byte) 4).compareTo(null));
    }

    @Test
    public void printsInDecimal() {
        assertEquals("-128", Byte.toString(Byte.MIN_VALUE));
        assertEquals("0", Byte.valueOf((byte) 0).toString());
    }

    @Test
    public void widensWithoutSign() {
        assertEquals(255L, Byte.toUnsignedLong((byte) -1));
        assertEquals(128, Byte.toUnsignedInt(Byte.MIN_VALUE));
    }
}
