package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.Queue;
import org.junit.Test;

public class PriorityQueueTest {
    private static PriorityQueue<Integer> of(Integer... items) {
        PriorityQueue<Integer> queue = new PriorityQueue<>();
        for (Integer item : items) {
            queue.offer(item);
        }
        return queue;
    }

    @Test
    public void yieldsTheLeastFirst() {
        Queue<Integer> queue = of(3, 1, 2);
        assertEquals(1, (int) queue.peek());
        assertEquals(1, (int) queue.poll());
        assertEquals(2, (int) queue.remove());
        assertEquals(3, (int) queue.element());
    }

    @Test
    public void hasNoHeadWhenEmpty() {
        Queue<Integer> queue = of();
        assertNull(queue.peek());
        assertNull(queue.poll());
        assertThrows(NoSuchElementException.class, () -> queue.remove());
    }

    @Test
    public void followsItsComparator() {
        PriorityQueue<Integer> queue = new PriorityQueue<>((left, right) -> right - left);
        assertTrue(queue.addAll(of(1, 3, 2)));
        assertEquals(3, (int) queue.poll());
        PriorityQueue<Integer> copy = new PriorityQueue<>(queue);
        assertSame(queue.comparator(), copy.comparator());
        assertEquals(2, (int) copy.poll());
    }

    @Test
    public void breaksTiesEitherWay() {
        Queue<String> queue = new PriorityQueue<>(2, (left, right) -> left.length() - right.length());
        queue.add("ccc");
        queue.add("a");
        queue.add("b");
        String head = queue.peek();
        assertSame(head, queue.poll());
        assertEquals(head.equals("a") ? "b" : "a", queue.poll());
        assertEquals("ccc", queue.poll());
    }

    @Test
    public void refusesWhatItCannotOrder() {
        Queue<Object> queue = new PriorityQueue<>();
        assertThrows(NullPointerException.class, () -> queue.offer(null));
        assertThrows(ClassCastException.class, () -> queue.offer(new Object()));
        queue.add("a");
        assertThrows(ClassCastException.class, () -> queue.add(1));
        assertEquals(1, queue.size());
    }

    @Test
    public void refusesBadArguments() {
        Queue<Integer> queue = of(1);
        assertThrows(IllegalArgumentException.class, () -> new PriorityQueue<Integer>(0));
        assertThrows(IllegalArgumentException.class, () -> queue.addAll(queue));
        assertThrows(NullPointerException.class, () -> queue.addAll(null));
    }

    @Test
    public void ordersACollection() {
        List<String> list = new LinkedList<>();
        list.add("b");
        list.add("a");
        PriorityQueue<String> queue = new PriorityQueue<>(list);
        assertNull(queue.comparator());
        assertEquals("a", queue.peek());
    }

    @Test
    public void removesOneInstance() {
        Queue<Integer> queue = of(1000, 1000, 5);
        assertTrue(queue.remove(1000));
        assertFalse(queue.remove("x"));
        assertTrue(queue.contains(1000));
        assertEquals(2, queue.size());
    }

    @Test
    public void changesInBulk() {
        Queue<Integer> queue = of(4, 3, 2, 1);
        assertTrue(queue.removeAll(of(1, 9)));
        assertTrue(queue.retainAll(of(3, 4)));
        assertTrue(queue.containsAll(of(4, 3)));
        assertEquals(3, (int) queue.peek());
        queue.clear();
        assertEquals("[]", queue.toString());
    }

    @Test
    public void iteratesOverEachElementOnce() {
        int sum = 0;
        for (int item : of(1, 2, 4)) {
            sum += item;
        }
        assertEquals(7, sum);
    }

    @Test
    public void removesThroughAnIterator() {
        Queue<Integer> queue = of(1, 2, 3);
        Iterator<Integer> iterator = queue.iterator();
        Integer removed = iterator.next();
        iterator.remove();
        assertFalse(queue.contains(removed));
        queue.add(7);
        assertThrows(ConcurrentModificationException.class, () -> iterator.next());
    }

    @Test
    public void runsLambdas() {
        Queue<Integer> queue = of(1, 2, 3);
        assertTrue(queue.removeIf(item -> item == 1));
        assertEquals(2, queue.size());
        assertTrue(queue.contains(3));
    }

    @Test
    public void sortsManyElements() {
        Queue<Integer> queue = of();
        for (int i = 0; i < 1000; i++) {
            queue.add(i * 7 % 1000);
        }
        for (int i = 0; i < 1000; i++) {
            assertEquals(i, (int) queue.poll());
        }
    }
}
