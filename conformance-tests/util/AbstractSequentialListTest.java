package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.AbstractSequentialList;
import java.util.LinkedList;
import java.util.ListIterator;
import org.junit.Test;

public class AbstractSequentialListTest {
    private static class Chain extends AbstractSequentialList<String> {
        private final LinkedList<String> links = new LinkedList<>();

        public ListIterator<String> listIterator(int index) {
            return links.listIterator(index);
        }

        public int size() {
            return links.size();
        }
    }

    @Test
    public void editsThroughTheIterator() {
        Chain chain = new Chain();
        chain.add("b");
        chain.add(0, "a");
        assertEquals("b", chain.set(1, "c"));
        assertEquals("a", chain.remove(0));
        assertEquals("c", chain.get(0));
    }

    @Test
    public void checksIndexes() {
        Chain chain = new Chain();
        assertThrows(IndexOutOfBoundsException.class, () -> chain.get(0));
        assertThrows(IndexOutOfBoundsException.class, () -> chain.remove(0));
        assertThrows(IndexOutOfBoundsException.class, () -> chain.add(1, "a"));
    }

    @Test
    public void addsAnotherCollection() {
        Chain chain = new Chain();
        Chain other = new Chain();
        chain.add("b");
        other.add("a");
        assertTrue(chain.addAll(0, other));
        assertEquals("[a, b]", chain.toString());
    }
}
