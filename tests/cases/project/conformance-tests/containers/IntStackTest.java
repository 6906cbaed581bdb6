package containers;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Before;
import org.junit.Test;

public class IntStackTest {
    private IntStack stack;

    @Before
    public void create() {
        stack = new IntStack(3);
    }

    private static void assertPops(IntStack s, int... expected) {
        for (int value : expected) {
            assertEquals("popped", value, s.pop());
        }
        assertTrue("drained", s.isEmpty());
    }

    @Test
    public void testOkLastInFirstOut() {
        stack.push(1);
        stack.push(2);
        stack.push(3);
        assertPops(stack, 3, 2, 1);
    }

    @Test
    public void testBadLastInFirstOut() { //~ contradicted
        stack.push(1);
        stack.push(2);
        stack.push(3);
        assertPops(stack, 3, 2, 2);
    }

    @Test(expected = IllegalStateException.class)
    public void testOkPushOnFull() {
        for (int i = 0; i < 4; i++) {
            stack.push(i);
        }
    }

    @Test(expected = IllegalStateException.class)
    public void testBadPushOnFull() { //~ contradicted
        for (int i = 0; i < 3; i++) {
            stack.push(i);
        }
    }

    @Test
    public void testOkAddTopWraps() {
        stack.push(Integer.MAX_VALUE);
        stack.push(1);
        stack.addTop();
        assertEquals(-2147483648L, stack.peek());
    }

    @Test
    public void testBadAddTopWraps() { //~ contradicted
        stack.push(Integer.MAX_VALUE);
        stack.push(1);
        stack.addTop();
        assertEquals(2147483648L, stack.peek());
    }

    @Test
    public void testOkSnapshotIsIndependent() {
        IntStack other = new IntStack(3);
        stack.push(4);
        other.push(6);
        stack.push(5);
        int[] snapshot = stack.toArray();
        snapshot[1] = 9;
        assertArrayEquals("contents", new int[] {4, 5}, stack.toArray());
        assertEquals(6, other.peek());
    }

    @Test
    public void testBadSnapshotIsIndependent() { //~ contradicted
        IntStack other = new IntStack(3);
        stack.push(4);
        other.push(6);
        stack.push(5);
        int[] snapshot = stack.toArray();
        snapshot[1] = 9;
        assertArrayEquals("contents", new int[] {4, 9}, stack.toArray());
        assertEquals(6, other.peek());
    }

    @Test
    public void testBadPeekOutsidePrecondition() { //~ unproved
        stack.peek();
    }

    @Test
    public void testOkConstructorRejectsNegativeCapacity() {
        assertThrows(IllegalArgumentException.class, () -> new IntStack(-1));
        assertThrows("empty", RuntimeException.class, stack::pop);
    }
}
