package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.Test;

public class ConcurrentLinkedQueueTest {
    @Test
    public void isFirstInFirstOut() {
        Queue<String> queue = new ConcurrentLinkedQueue<>(List.of("a"));
        assertTrue(queue.offer("b"));
        assertEquals("a", queue.poll());
        assertEquals("b", queue.remove());
        assertNull(queue.peek());
        assertThrows(NullPointerException.class, () -> queue.add(null));
        assertThrows(IllegalArgumentException.class, () -> queue.addAll(queue));
    }

    @Test
    public void anIteratorRemoves() {
        Queue<Integer> queue = new ConcurrentLinkedQueue<>(List.of(1, 2, 3));
        Iterator<Integer> each = queue.iterator();
        assertThrows(IllegalStateException.class, each::remove);
        each.next();
        each.remove();
        assertEquals(2, (int) each.next());
        assertEquals("[2, 3]", queue.toString());
        assertEquals(3, (int) queue.toArray(new Integer[0])[1]);
    }

    @Test
    public void aDequeHasTwoEnds() {
        Deque<Integer> deque = new ConcurrentLinkedDeque<>(List.of(2, 1));
        deque.push(1);
        assertTrue(deque.removeLastOccurrence(1));
        assertEquals(2, (int) deque.pollLast());
        assertEquals(1, deque.size());
        assertThrows(NullPointerException.class, () -> deque.remove(null));
    }
}
