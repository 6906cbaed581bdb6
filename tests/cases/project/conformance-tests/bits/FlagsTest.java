package bits;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class FlagsTest {
    private Flags flags;

    @BeforeMethod
    public void create() {
        flags = new Flags(0L);
    }

    @Test
    public void testOkHighFlag() {
        flags.set(35);
        assertEquals(flags.toLong(), 1L << 35, "one flag");
        assertFalse(flags.get(3), "no wrap at 32");
    }

    @Test
    public void testBadHighFlag() { //~ contradicted
        flags.set(35);
        assertEquals(flags.toLong(), (long) (1 << 35), "one flag");
        assertFalse(flags.get(3), "no wrap at 32");
    }

    @Test
    public void testOkSignFlag() {
        flags.set(63);
        Flags all = flags.union(new Flags(1L));
        assertTrue(all.toLong() < 0L);
        all.clear(63);
        assertEquals(all.toLong(), 1L);
        assertTrue(flags.get(63));
    }

    @Test
    public void testBadSignFlag() { //~ contradicted
        flags.set(63);
        Flags all = flags.union(new Flags(1L));
        assertTrue(all.toLong() > 0L);
        all.clear(63);
        assertEquals(all.toLong(), 1L);
        assertTrue(flags.get(63));
    }

    @Test
    public void testOkShiftDistanceIsMasked() {
        Flags ones = new Flags(-1L);
        ones.shiftDown(124);
        assertEquals(ones.toLong(), 15L);
    }

    @Test
    public void testBadShiftDistanceIsMasked() { //~ contradicted
        Flags ones = new Flags(-1L);
        ones.shiftDown(124);
        assertEquals(ones.toLong(), 0L);
    }

    @Test(expectedExceptions = IndexOutOfBoundsException.class)
    public void testOkFlagOutOfRange() {
        flags.set(64);
    }

    @Test(expectedExceptions = IllegalArgumentException.class)
    public void testBadFlagOutOfRange() { //~ contradicted
        flags.set(64);
    }
}
