import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class RangesTest {
    private final int[] a = {4, 8, 4, -2};

    @Test
    public void forallKnown() {
        Ranges.fill(a, 7);
        assertArrayEquals(new int[] {7, 7, 7, 7}, a);
    }

    @Test
    public void forallKnownWrong() { //~ contradicted
        Ranges.fill(a, 7);
        assertEquals(4, a[0]);
    }

    @Test
    public void forallUnknown() {
        int[] b = Ranges.any();
        Ranges.fill(b, 7);
        assertEquals(7, b[b.length - 1]);
    }

    @Test
    public void forallUnknownBeyondTheEnd() { //~ unproved
        int[] b = Ranges.any();
        Ranges.fill(b, 7);
        assertEquals(7, b[1]);
    }

    @Test
    public void window() {
        Ranges.halve(a, 1, 3);
        assertArrayEquals(new int[] {4, 4, 2, -2}, a);
    }

    @Test
    public void outsideTheWindow() { //~ contradicted
        Ranges.halve(a, 1, 3);
        assertEquals(-1, a[3]);
    }

    @Test
    public void existsKnown() {
        assertTrue(Ranges.has(a, 8));
        assertFalse(Ranges.has(a, 9));
    }

    @Test
    public void existsKnownWrong() { //~ contradicted
        assertTrue(Ranges.has(a, 9));
    }

    @Test
    public void existsUnknown() {
        int[] b = Ranges.any();
        assertTrue(Ranges.has(b, b[0]));
    }

    @Test
    public void existsUnknownIsOpen() { //~ unproved
        assertFalse(Ranges.has(Ranges.any(), 1));
    }

    @Test
    public void twoVariables() {
        Ranges.sorted(new int[] {1, 2, 2});
    }

    @Test
    public void twoVariablesFail() { //~ unproved
        Ranges.sorted(a);
    }

    @Test
    public void sum() {
        assertEquals(14, Ranges.sum(a));
        assertEquals(0, Ranges.sum(new int[0]));
    }

    @Test
    public void sumDoesNotWrap() { //~ contradicted
        assertEquals(Integer.MIN_VALUE, Ranges.sum(new int[] {Integer.MAX_VALUE, 1}));
    }

    @Test
    public void sumUnknown() { //~ unproved|unsupported
        assertEquals(0, Ranges.sum(Ranges.any()));
    }

    @Test
    public void product() {
        assertEquals(120, Ranges.factorial(5));
        assertEquals(1, Ranges.factorial(0));
    }

    @Test
    public void productWrong() { //~ contradicted
        assertEquals(0, Ranges.factorial(0));
    }

    @Test
    public void numOf() {
        assertEquals(2, Ranges.count(a, 4));
    }

    @Test
    public void numOfWrong() { //~ contradicted
        assertEquals(1, Ranges.count(a, 4));
    }

    @Test
    public void extremes() {
        assertEquals(-2, Ranges.min(a));
        assertEquals(8, Ranges.max(a));
    }

    @Test
    public void minWrong() { //~ contradicted
        assertEquals(4, Ranges.min(a));
    }

    @Test
    public void maxWrong() { //~ contradicted
        assertEquals(4, Ranges.max(a));
    }
}
