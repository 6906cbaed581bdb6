package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.EmptyStackException;
import java.util.Stack;
import org.junit.Test;

public class StackTest {
    @Test
    public void isLastInFirstOut() {
        Stack<String> stack = new Stack<>();
        assertEquals("a", stack.push("a"));
        stack.push(null);
        assertNull(stack.pop());
        assertEquals("a", stack.peek());
        assertFalse(stack.empty());
    }

    @Test
    public void startsEmpty() {
        Stack<String> stack = new Stack<>();
        assertTrue(stack.empty());
        assertThrows(EmptyStackException.class, () -> stack.pop());
        assertThrows(EmptyStackException.class, () -> stack.peek());
    }

    @Test
    public void searchCountsFromTheTop() {
        Stack<String> stack = new Stack<>();
        stack.push("a");
        stack.push("a");
        stack.push("b");
        assertEquals(2, stack.search(new String("a")));
        assertEquals(-1, stack.search(null));
    }

    @Test
    public void isAVector() {
        Stack<String> stack = new Stack<>();
        stack.push("a");
        stack.add(0, "b");
        assertEquals("[b, a]", stack.toString());
        assertEquals("a", stack.pop());
    }
}
