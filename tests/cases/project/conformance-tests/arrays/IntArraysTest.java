package arrays;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class IntArraysTest {
    @Test
    public void testOkFillKeepsTheRest() {
        int[] a = {1, 2, 3, 4};
        int[] alias = a;
        IntArrays.fill(a, 1, 3, 7);
        assertArrayEquals(new int[] {1, 7, 7, 4}, alias);
    }

    @Test
    public void testBadFillKeepsTheRest() { //~ contradicted
        int[] a = {1, 2, 3, 4};
        int[] alias = a;
        IntArrays.fill(a, 1, 3, 7);
        assertArrayEquals(new int[] {1, 7, 7, 7}, alias);
    }

    @Test
    public void testOkIndexOfFindsTheFirst() {
        int[] a = {5, 8, 8, 2};
        assertEquals("first match", 1, IntArrays.indexOf(a, 8));
        assertEquals("absent", -1, IntArrays.indexOf(a, 3));
    }

    @Test
    public void testBadIndexOfFindsTheFirst() { //~ contradicted
        int[] a = {5, 8, 8, 2};
        assertEquals("first match", 2, IntArrays.indexOf(a, 8));
        assertEquals("absent", -1, IntArrays.indexOf(a, 3));
    }

    @Test
    public void testOkCopyThenSwapEnds() {
        int[] a = {1, 2, 3, 4, 5};
        int[] part = IntArrays.copyRange(a, 1, 4);
        IntArrays.swapEnds(part);
        assertArrayEquals(new int[] {4, 3, 2}, part);
        assertEquals(2, a[1]);
    }

    @Test
    public void testBadCopyThenSwapEnds() { //~ contradicted
        int[] a = {1, 2, 3, 4, 5};
        int[] part = IntArrays.copyRange(a, 1, 4);
        IntArrays.swapEnds(part);
        assertArrayEquals(new int[] {4, 3, 2}, part);
        assertEquals(4, a[1]);
    }

    @Test
    public void testOkCopyRangeChoosesItsException() {
        assertThrows(NullPointerException.class, () -> IntArrays.copyRange(null, 0, 0));
        assertThrows(IndexOutOfBoundsException.class, () -> IntArrays.copyRange(new int[2], 0, 3));
        assertThrows(IllegalArgumentException.class, () -> IntArrays.copyRange(new int[2], 5, 3));
    }

    @Test
    public void testBadCopyRangeChoosesItsException() { //~ contradicted
        assertThrows(NullPointerException.class, () -> IntArrays.copyRange(null, 0, 0));
        assertThrows(IndexOutOfBoundsException.class, () -> IntArrays.copyRange(new int[2], 0, 3));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> IntArrays.copyRange(new int[2], 5, 3));
    }

    @Test
    public void testBadNullArgumentOutsidePrecondition() { //~ unproved
        assertEquals(-1, IntArrays.indexOf(null, 0));
    }
}
