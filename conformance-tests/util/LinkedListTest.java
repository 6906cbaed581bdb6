package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import org.junit.Test;

public class LinkedListTest {
    private static LinkedList<String> of(String... items) {
        LinkedList<String> list = new LinkedList<>();
        for (String item : items) {
            list.add(item);
        }
        return list;
    }

    @Test
    public void addsAtBothEnds() {
        LinkedList<String> list = of("c");
        list.addFirst("b");
        assertTrue(list.offerFirst("a"));
        list.addLast("d");
        assertTrue(list.offerLast(null));
        assertEquals("[a, b, c, d, null]", list.toString());
    }

    @Test
    public void takesFromBothEnds() {
        Deque<String> deque = of("a", "b", "c", "d");
        assertEquals("a", deque.removeFirst());
        assertEquals("d", deque.pollLast());
        assertEquals("b", deque.peekFirst());
        assertEquals("c", deque.getLast());
    }

    @Test
    public void hasNoEndsWhenEmpty() {
        LinkedList<String> list = of();
        assertNull(list.poll());
        assertNull(list.peekLast());
        assertThrows(NoSuchElementException.class, () -> list.element());
        assertThrows(NoSuchElementException.class, () -> list.pop());
    }

    @Test
    public void checksIndexes() {
        List<String> list = of("a");
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(1));
        assertThrows(IndexOutOfBoundsException.class, () -> list.set(-1, "b"));
        assertThrows(IndexOutOfBoundsException.class, () -> list.add(2, "b"));
        assertThrows(IndexOutOfBoundsException.class, () -> list.listIterator(2));
    }

    @Test
    public void removesOneOccurrence() {
        LinkedList<String> list = of("a", null, "b", "a", null);
        assertTrue(list.removeLastOccurrence(new String("a")));
        assertTrue(list.removeFirstOccurrence(null));
        assertFalse(list.remove("z"));
        assertEquals(of("a", "b", null), list);
    }

    @Test
    public void changesInBulk() {
        LinkedList<String> list = of("a", "d");
        assertTrue(list.addAll(1, of("b", "c")));
        assertTrue(list.removeAll(of("a")));
        assertTrue(list.retainAll(of("b", "d")));
        assertFalse(list.addAll(of()));
        assertArrayEquals(new String[] {"b", "d"}, list.toArray(new String[0]));
    }

    @Test
    public void copiesAreIndependent() {
        LinkedList<String> list = of("a");
        Object clone = list.clone();
        List<String> copy = new LinkedList<>(list);
        list.clear();
        assertEquals(copy, clone);
        assertEquals(31 + 'a', clone.hashCode());
    }

    @Test
    public void editsThroughAListIterator() {
        LinkedList<String> list = of("a", "b");
        ListIterator<String> iterator = list.listIterator(2);
        assertEquals("b", iterator.previous());
        iterator.set("c");
        iterator.add("x");
        assertThrows(IllegalStateException.class, () -> iterator.remove());
        assertEquals("[a, x, c]", list.toString());
    }

    @Test
    public void iteratesBackward() {
        LinkedList<String> list = of("a", "b");
        Iterator<String> iterator = list.descendingIterator();
        assertEquals("b", iterator.next());
        iterator.remove();
        assertEquals("a", iterator.next());
        assertFalse(iterator.hasNext());
        assertEquals(of("a"), list);
    }

    @Test
    public void failsFast() {
        LinkedList<String> list = of("a", "b");
        assertThrows(ConcurrentModificationException.class, () -> {
            for (String item : list) {
                list.add(item);
            }
        });
    }

    @Test
    public void visitsTheRest() {
        LinkedList<String> list = of("a", "b", "c");
        LinkedList<String> seen = of();
        list.listIterator(1).forEachRemaining(seen::add);
        list.descendingIterator().forEachRemaining(seen::add);
        assertEquals(of("b", "c", "c", "b", "a"), seen);
        assertThrows(ConcurrentModificationException.class,
            () -> list.listIterator(1).forEachRemaining(item -> list.pop()));
    }

    @Test
    public void nestedViewsWriteThrough() {
        LinkedList<String> list = of("a", "b", "c", "d");
        List<String> outer = list.subList(1, 4);
        List<String> inner = outer.subList(0, 2);
        inner.clear();
        inner.add("x");
        assertEquals(of("x", "d"), outer);
        assertEquals(of("a", "x", "d"), list);
    }

    @Test
    public void aViewGoesStale() {
        LinkedList<String> list = of("a", "b");
        List<String> view = list.subList(0, 1);
        list.removeLast();
        assertThrows(ConcurrentModificationException.class, () -> view.size());
        assertThrows(ConcurrentModificationException.class, () -> view.get(0));
    }

    @Test
    public void runsLambdas() {
        LinkedList<String> list = of("bb", "", "a");
        assertTrue(list.removeIf(String::isEmpty));
        list.replaceAll(item -> item + "!");
        list.sort(null);
        LinkedList<String> seen = of();
        list.forEach(seen::push);
        assertEquals(of("bb!", "a!"), seen);
    }
}
