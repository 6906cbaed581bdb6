package lang;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Properties;
import org.junit.Test;

public class SystemTest {
    @Test
    public void copiesOverlappingRanges() {
        int[] values = {1, 2, 3, 4};
        System.arraycopy(values, 0, values, 1, 3);
        assertArrayEquals(new int[] {1, 1, 2, 3}, values);
        System.arraycopy(values, 2, values, 0, 2);
        assertArrayEquals(new int[] {2, 3, 2, 3}, values);
    }

    @Test
    public void copiesOtherPrimitives() {
        char[] letters = new char[2];
        System.arraycopy(new char[] {'a', 'b'}, 1, letters, 0, 1);
        assertArrayEquals(new char[] {'b', 0}, letters);
        double[] reals = new double[1];
        System.arraycopy(new double[] {Double.NaN}, 0, reals, 0, 1);
        assertTrue(reals[0] != reals[0]);
    }

    @Test
    public void copiesReferencesUpToTheFirstMisfit() {
        String[] target = {"x", "y", "z"};
        assertThrows(ArrayStoreException.class, () -> System.arraycopy(new Object[] {"a", 1, "c"}, 0, target, 0, 3));
        assertArrayEquals(new String[] {"a", "y", "z"}, target);
    }

    @Test
    public void arraycopyChecksItsRanges() {
        long[] all = new long[2];
        System.arraycopy(all, 2, all, 2, 0);
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> System.arraycopy(all, 3, all, 0, 0));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> System.arraycopy(all, 0, all, 0, -1));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> System.arraycopy(all, 1, all, 1, Integer.MAX_VALUE));
    }

    @Test
    public void arraycopyChecksItsArrays() {
        assertThrows(NullPointerException.class, () -> System.arraycopy(null, 0, "text", 0, 0));
        assertThrows(ArrayStoreException.class, () -> System.arraycopy("text", 0, new char[4], 0, 0));
        assertThrows(ArrayStoreException.class, () -> System.arraycopy(new int[1], -1, new long[1], 0, 1));
    }

    @Test
    public void identityHashCode() {
        Object object = new Object();
        assertEquals(object.hashCode(), System.identityHashCode(object));
        assertEquals(0, System.identityHashCode(null));
    }

    @Test
    public void lineSeparatorIsFixed() {
        assertEquals(System.lineSeparator(), System.lineSeparator());
    }

    @Test
    public void clocksAndCollectionLeaveObjectsAlone() {
        Throwable kept = new Throwable();
        System.nanoTime();
        System.currentTimeMillis();
        System.gc();
        assertNull(kept.getCause());
    }

    @Test
    public void setsAndClearsAProperty() {
        Properties saved = System.getProperties();
        System.setProperties(new Properties());
        try {
            assertNull(System.setProperty("key", "one"));
            assertEquals("one", System.setProperty("key", "two"));
            assertEquals("two", System.getProperty("key"));
            assertEquals("two", System.clearProperty("key"));
            assertEquals("none", System.getProperty("key", "none"));
        } finally {
            System.setProperties(saved);
        }
    }

    @Test
    public void rejectsBadPropertyNames() {
        assertThrows(NullPointerException.class, () -> System.getProperty(null));
        assertThrows(IllegalArgumentException.class, () -> System.clearProperty(""));
        assertThrows(NullPointerException.class, () -> System.setProperty("key", null));
    }

    @Test
    public void printsWithoutAProof() {
        int[] kept = {1};
        System.out.printf("%d of %s%n", 1, "two");
        System.err.append("text").println();
        assertNotNull(System.in);
        assertEquals(1, kept[0]);
    }
}
