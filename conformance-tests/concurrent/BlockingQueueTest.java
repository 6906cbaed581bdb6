package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.Test;

public class BlockingQueueTest {
    private static void holdsTwoInOrder(BlockingQueue<String> queue) throws InterruptedException {
        queue.put("a");
        assertTrue(queue.add("b"));
        assertEquals(0, queue.remainingCapacity());
        assertFalse(queue.offer("c"));
        assertFalse(queue.offer("c", 1, TimeUnit.MILLISECONDS));
        assertThrows(IllegalStateException.class, () -> queue.add("c"));
        assertThrows(NullPointerException.class, () -> queue.offer(null));
        assertEquals("[a, b]", queue.toString());
        assertEquals("a", queue.element());
        assertEquals("a", queue.take());
        assertEquals("b", queue.remove());
        assertNull(queue.poll(1, TimeUnit.MILLISECONDS));
    }

    @Test
    public void eachClassKeepsToItsCapacity() throws InterruptedException {
        holdsTwoInOrder(new ArrayBlockingQueue<>(2));
        holdsTwoInOrder(new LinkedBlockingQueue<>(2));
        holdsTwoInOrder(new LinkedBlockingDeque<>(2));
    }

    @Test
    public void constructorsCheckTheCapacity() {
        assertThrows(IllegalArgumentException.class, () -> new LinkedBlockingQueue<>(0));
        assertThrows(IllegalArgumentException.class, () -> new ArrayBlockingQueue<>(1, false, List.of(1, 2)));
    }

    @Test
    public void drainsInOrder() {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(List.of(1, 2, 3, 4));
        List<Integer> drained = new ArrayList<>();
        assertTrue(queue.removeIf(it -> it == 2));
        assertEquals(2, queue.drainTo(drained, 2));
        assertEquals(List.of(1, 3), drained);
        assertEquals(4, (int) queue.peek());
        assertThrows(IllegalArgumentException.class, () -> queue.drainTo(queue));
    }

    @Test
    public void aDequeHasTwoEnds() throws InterruptedException {
        BlockingDeque<Integer> deque = new LinkedBlockingDeque<>(3);
        deque.putLast(2);
        deque.push(1);
        assertTrue(deque.offerLast(3));
        assertFalse(deque.offerFirst(0));
        assertEquals(3, (int) deque.descendingIterator().next());
        assertEquals(3, (int) deque.takeLast());
        assertEquals(1, (int) deque.pop());
        assertEquals(2, (int) deque.getLast());
    }
}
