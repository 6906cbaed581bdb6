package lib;

import static org.junit.Assert.*;

import org.junit.Test;

/** Each testOk passes, and its twin testBad fails. */
public class TwinsTest {
    @Test
    public void testOkClamp() {
        assertEquals(5, Numbers.clamp(9, 1, 5));
    }

    @Test
    public void testBadClamp() {
        assertEquals(9, Numbers.clamp(9, 1, 5));
    }

    @Test
    public void testOkException() {
        assertEquals("no range", assertThrows(IllegalArgumentException.class, () -> Numbers.clamp(1, 2, 1)).getMessage());
    }

    @Test
    public void testBadException() {
        assertThrows(IllegalArgumentException.class, () -> Numbers.clamp(1, 2, 2));
    }

    @Test
    public void testOkOverflow() {
        assertEquals(1, Numbers.distance(Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    @Test
    public void testBadOverflow() {
        assertTrue(Numbers.distance(Integer.MIN_VALUE, 0) >= 0);
    }

    @Test
    public void testOkCallee() {
        assertEquals(100, Numbers.percent(101));
    }

    @Test
    public void testBadCallee() {
        assertEquals(101, Numbers.percent(101));
    }

    @Test
    public void testOkConstant() {
        assertEquals(-1, Numbers.NONE.intValue());
    }

    @Test
    public void testBadConstant() {
        assertEquals(0, Numbers.NONE.intValue());
    }

    @Test
    public void testOkText() {
        assertEquals("plus 3", Numbers.sign(3));
    }

    @Test
    public void testBadText() {
        assertNotNull(Numbers.sign(-3));
    }

    @Test
    public void testOkRecursive() {
        assertEquals(3, Numbers.digits(100));
    }

    @Test
    public void testBadRecursive() {
        assertEquals(3, Numbers.digits(99));
    }

    @Test
    public void testOkCaught() {
        assertEquals(7, Numbers.parse("x", 7));
    }

    @Test
    public void testBadCaught() {
        assertEquals(7, Numbers.parse("1", 7));
    }

    @Test
    public void testOkSearch() {
        assertEquals(1, Loops.indexOf(new int[] {4, 5, 5}, 5));
    }

    @Test
    public void testBadSearch() {
        assertEquals(2, Loops.indexOf(new int[] {4, 5, 5}, 5));
    }

    @Test
    public void testOkAll() {
        assertTrue(Loops.allPositive(new int[] {1, 2}));
    }

    @Test
    public void testBadAll() {
        assertTrue(Loops.allPositive(new int[] {1, 0}));
    }

    @Test
    public void testOkCount() {
        assertEquals(2, Loops.count("aba", 'a'));
    }

    @Test
    public void testBadCount() {
        assertEquals(2, Loops.count("aba", 'b'));
    }

    @Test
    public void testOkSum() {
        assertEquals(6, Loops.sum(new int[] {1, 2, 3}));
    }

    @Test
    public void testBadSum() {
        assertEquals(5, Loops.sum(new int[] {1, 2, 3}));
    }

    @Test
    public void testOkLeast() {
        assertEquals(1, Loops.least(new int[] {2, 1, 3}));
    }

    @Test
    public void testBadLeast() {
        Loops.least(new int[0]);
    }

    @Test
    public void testOkMap() {
        assertArrayEquals(new long[] {1, 2}, Loops.widened(new int[] {1, 2}));
    }

    @Test
    public void testBadMap() {
        assertArrayEquals(new long[] {2, 1}, Loops.widened(new int[] {1, 2}));
    }

    @Test
    public void testOkFill() {
        int[] all = {1, 2};
        Loops.fill(all, 7);
        assertEquals(7, all[1]);
    }

    @Test
    public void testBadFill() {
        int[] all = {1, 2};
        Loops.fill(all, 7);
        assertEquals(1, all[0]);
    }

    @Test
    public void testOkState() {
        Shelf shelf = new Shelf(1);
        shelf.offer(8);
        assertFalse(shelf.offer(9));
        assertEquals(8, shelf.last());
    }

    @Test
    public void testBadState() {
        Shelf shelf = new Shelf(1);
        shelf.offer(8);
        assertEquals(0, shelf.size());
    }

    @Test
    public void testOkOverridden() {
        assertEquals(4, new Animal().legs());
    }

    @Test
    public void testBadOverridden() {
        assertEquals(4, Animal.bird().legs());
    }

    @Test
    public void testOkEmpty() {
        assertEquals(0, new Shelf(1).size());
    }

    @Test
    public void testBadEmpty() {
        Shelf shelf = new Shelf(1);
        shelf.show(() -> shelf.offer(1));
        assertEquals(0, shelf.size());
    }
}
