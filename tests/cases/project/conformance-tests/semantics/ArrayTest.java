package semantics;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class ArrayTest {
    static class Cell {
        int value;
        Cell next;
    }

    private static void writeBoth(Cell a, Cell b) {
        a.value = 1;
        b.value = 2;
        assertEquals("first write survives", 1, a.value);
    }

    @Test
    public void testOkArrayAliasing() {
        int[] a = {1, 2};
        int[] b = {1, 2};
        b[0] = 9;
        assertEquals(1, a[0]);
    }

    @Test
    public void testBadArrayAliasing() { //~ contradicted
        int[] a = {1, 2};
        int[] b = a;
        b[0] = 9;
        assertEquals(1, a[0]);
    }

    @Test
    public void testOkFieldAliasing() {
        Cell head = new Cell();
        head.next = new Cell();
        writeBoth(head, head.next);
    }

    @Test
    public void testBadFieldAliasing() { //~ contradicted
        Cell head = new Cell();
        head.next = head;
        writeBoth(head, head.next);
    }

    @Test
    public void testOkJaggedArray() {
        int[][] rows = new int[3][];
        rows[0] = new int[1];
        rows[1] = rows[0];
        rows[1][0] = 4;
        assertEquals(4, rows[0][0]);
        assertNull(rows[2]);
    }

    @Test
    public void testBadJaggedArray() { //~ contradicted
        int[][] rows = new int[3][];
        rows[0] = new int[1];
        rows[1] = rows[0];
        rows[1][0] = 4;
        assertEquals(4, rows[0][0]);
        assertEquals(0, rows[2].length);
    }

    @Test
    public void testOkArrayStore() {
        Object[] cells = new Object[1];
        cells[0] = "text";
        assertNotNull(cells[0]);
    }

    @Test
    public void testBadArrayStore() { //~ contradicted
        Object[] cells = new Cell[1];
        cells[0] = "text";
        assertNotNull(cells[0]);
    }

    @Test
    public void testOkClassCast() {
        Object boxed = 1;
        long value = (Integer) boxed;
        assertEquals(1L, value);
    }

    @Test
    public void testBadClassCast() { //~ contradicted
        Object boxed = 1;
        long value = (Long) boxed;
        assertEquals(1L, value);
    }

    @Test
    public void testOkNegativeArraySize() {
        int side = 46341;
        assertThrows(NegativeArraySizeException.class, () -> {
            int[] grid = new int[side * side];
        });
    }

    @Test
    public void testBadNegativeArraySize() { //~ contradicted
        int side = 65536;
        assertThrows(NegativeArraySizeException.class, () -> {
            int[] grid = new int[side * side];
        });
    }

    @Test
    public void testOkArraysCompareByIdentity() {
        int[] a = {1, 2};
        int[] b = {1, 2};
        assertArrayEquals(a, b);
    }

    @Test
    public void testBadArraysCompareByIdentity() { //~ contradicted
        int[] a = {1, 2};
        int[] b = {1, 2};
        assertEquals(a, b);
    }
}
