package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.NoSuchElementException;
import org.junit.Test;

public class AbstractQueueTest {
    /** Holds at most one element. */
    private static class Slot extends AbstractQueue<String> {
        private final LinkedList<String> held = new LinkedList<>();

        public boolean offer(String item) {
            return held.isEmpty() && held.add(item);
        }

        public String peek() {
            return held.peek();
        }

        public String poll() {
            return held.poll();
        }

        public int size() {
            return held.size();
        }

        public Iterator<String> iterator() {
            return held.iterator();
        }
    }

    @Test
    public void addThrowsWhereOfferFails() {
        Slot slot = new Slot();
        assertTrue(slot.add("a"));
        assertThrows(IllegalStateException.class, () -> slot.add("b"));
    }

    @Test
    public void hasNoHeadWhenEmpty() {
        Slot slot = new Slot();
        assertThrows(NoSuchElementException.class, () -> slot.element());
        assertThrows(NoSuchElementException.class, () -> slot.remove());
    }

    @Test
    public void readsAndTakesTheHead() {
        Slot slot = new Slot();
        slot.add("a");
        assertEquals("a", slot.element());
        assertEquals("a", slot.remove());
        assertTrue(slot.isEmpty());
    }

    @Test
    public void addsAnotherCollection() {
        Slot slot = new Slot();
        Slot other = new Slot();
        other.add("a");
        assertTrue(slot.addAll(other));
        other.clear();
        assertFalse(slot.addAll(other));
        assertThrows(IllegalArgumentException.class, () -> slot.addAll(slot));
        assertThrows(NullPointerException.class, () -> slot.addAll(null));
    }
}
