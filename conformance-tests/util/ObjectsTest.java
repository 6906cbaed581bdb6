package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Objects;
import org.junit.Test;

public class ObjectsTest {
    @Test
    public void equalityAcceptsNull() {
        assertTrue(Objects.equals(null, null));
        assertFalse(Objects.equals("a", null));
        assertTrue(Objects.equals("a", new String("a")));
    }

    @Test
    public void deepEqualityLooksInsideArrays() {
        assertTrue(Objects.deepEquals(new int[] {1}, new int[] {1}));
        assertFalse(Objects.deepEquals(new int[] {1}, new long[] {1}));
    }

    @Test
    public void hashOfNullIsZero() {
        assertEquals(0, Objects.hashCode(null));
        assertEquals(7, Objects.hashCode(7));
    }

    @Test
    public void hashCombinesItsArguments() {
        assertEquals(31 * (31 + 2), Objects.hash(2, null));
    }

    @Test
    public void textHasAFallback() {
        assertEquals("null", Objects.toString(null));
        assertEquals("none", Objects.toString(null, "none"));
        assertEquals("1", Objects.toString(1, "none"));
    }

    @Test
    public void comparisonSkipsTheSameObject() {
        assertEquals(0, Objects.compare(null, null, null));
        assertTrue(Objects.compare("a", "b", String::compareTo) < 0);
    }

    @Test
    public void nullIsRecognised() {
        assertTrue(Objects.isNull(null));
        assertTrue(Objects.nonNull(""));
    }

    @Test
    public void nullIsRejectedWithTheMessage() {
        assertEquals("a", Objects.requireNonNull("a"));
        Exception thrown = assertThrows(NullPointerException.class, () -> Objects.requireNonNull(null, "m"));
        assertEquals("m", thrown.getMessage());
        assertThrows(NullPointerException.class, () -> Objects.requireNonNull(null, () -> "m"));
    }

    @Test
    public void nullIsReplaced() {
        assertEquals("b", Objects.requireNonNullElse(null, "b"));
        assertEquals("b", Objects.requireNonNullElseGet(null, () -> "b"));
        assertThrows(NullPointerException.class, () -> Objects.requireNonNullElse(null, null));
    }

    @Test
    public void boundsAreCheckedWithoutOverflow() {
        assertEquals(2, Objects.checkIndex(2, 3));
        assertEquals(1L, Objects.checkFromToIndex(1L, 3L, 3L));
        assertThrows(IndexOutOfBoundsException.class, () -> Objects.checkFromIndexSize(1, Integer.MAX_VALUE, 5));
    }
}
