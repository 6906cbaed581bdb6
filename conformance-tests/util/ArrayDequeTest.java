package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.junit.Test;

public class ArrayDequeTest {
    private static ArrayDeque<String> of(String... items) {
        ArrayDeque<String> deque = new ArrayDeque<>();
        for (String item : items) {
            deque.addLast(item);
        }
        return deque;
    }

    @Test
    public void isAQueue() {
        Queue<String> queue = new ArrayDeque<>(1);
        assertTrue(queue.offer("a"));
        assertTrue(queue.add("b"));
        assertEquals("a", queue.element());
        assertEquals("a", queue.remove());
        assertEquals("b", queue.poll());
        assertNull(queue.poll());
    }

    @Test
    public void isAStack() {
        Deque<String> stack = of("a");
        stack.push("b");
        assertEquals("b", stack.peek());
        assertEquals("b", stack.pop());
        assertEquals(1, stack.size());
    }

    @Test
    public void hasNoEndsWhenEmpty() {
        Deque<String> deque = of();
        assertNull(deque.peekFirst());
        assertNull(deque.pollLast());
        assertThrows(NoSuchElementException.class, () -> deque.getFirst());
        assertThrows(NoSuchElementException.class, () -> deque.removeLast());
    }

    @Test
    public void refusesNull() {
        Deque<String> deque = of("a");
        LinkedList<String> nulls = new LinkedList<>();
        nulls.add(null);
        assertThrows(NullPointerException.class, () -> deque.offerFirst(null));
        assertThrows(NullPointerException.class, () -> deque.addAll(nulls));
        assertThrows(NullPointerException.class, () -> new ArrayDeque<>(nulls));
        assertFalse(deque.contains(null));
        assertFalse(deque.remove(null));
    }

    @Test
    public void removesOneOccurrence() {
        Deque<String> deque = of("a", "b", "a", "b");
        assertTrue(deque.removeLastOccurrence("a"));
        assertTrue(deque.removeFirstOccurrence("b"));
        assertEquals("[a, b]", deque.toString());
    }

    @Test
    public void changesInBulk() {
        Deque<String> deque = of("a");
        assertTrue(deque.addAll(of("b", "c")));
        assertTrue(deque.removeAll(of("b")));
        assertFalse(deque.retainAll(of("a", "c")));
        assertArrayEquals(new Object[] {"a", "c"}, deque.toArray());
    }

    @Test
    public void iteratesBothWays() {
        Deque<String> deque = of("a", "b", "c");
        Iterator<String> forward = deque.iterator();
        assertEquals("a", forward.next());
        forward.remove();
        Iterator<String> backward = deque.descendingIterator();
        assertThrows(IllegalStateException.class, () -> backward.remove());
        assertEquals("c", backward.next());
        backward.remove();
        assertEquals("[b]", deque.toString());
    }

    @Test
    public void aCloneIsIndependent() {
        ArrayDeque<String> deque = of("a");
        ArrayDeque<String> clone = deque.clone();
        deque.clear();
        assertTrue(deque.isEmpty());
        assertEquals("a", clone.getLast());
    }

    @Test
    public void equalsOnlyItself() {
        assertFalse(of("a").equals(of("a")));
    }

    @Test
    public void runsLambdas() {
        Deque<String> deque = of("a", "", "b");
        assertTrue(deque.removeIf(String::isEmpty));
        Deque<String> seen = of();
        deque.forEach(seen::push);
        assertEquals("[b, a]", seen.toString());
    }

    @Test
    public void growsAsNeeded() {
        Deque<Integer> deque = new ArrayDeque<>();
        for (int i = 0; i < 1000; i++) {
            deque.addFirst(i);
        }
        for (int i = 0; i < 1000; i++) {
            assertEquals(i, (int) deque.removeLast());
        }
    }
}
