package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.junit.Test;

public class AbstractCollectionTest {
    private static class Bag extends AbstractCollection<String> {
        private final List<String> inner;

        Bag(String... items) {
            inner = new ArrayList<>(List.of(items));
        }

        @Override
        public Iterator<String> iterator() {
            return inner.iterator();
        }

        @Override
        public int size() {
            return inner.size();
        }
    }

    @Test
    public void isEmptyBySize() {
        assertTrue(new Bag().isEmpty());
        assertFalse(new Bag("a").isEmpty());
    }

    @Test
    public void searchesByIterating() {
        Collection<String> bag = new Bag("a", "b");
        assertTrue(bag.contains("b"));
        assertFalse(bag.contains(null));
        assertFalse(bag.containsAll(List.of("a", "c")));
    }

    @Test
    public void makesArrays() {
        assertArrayEquals(new Object[] {"a", "b"}, new Bag("a", "b").toArray());
        assertArrayEquals(new String[] {"a", "b"}, new Bag("a", "b").toArray(new String[0]));
    }

    @Test
    public void marksTheEndOfALongArray() {
        String[] target = {"x", "y", "z"};
        assertSame(target, new Bag("a").toArray(target));
        assertArrayEquals(new String[] {"a", null, "z"}, target);
    }

    @Test
    public void cannotAddByDefault() {
        assertThrows(UnsupportedOperationException.class, () -> new Bag().add("a"));
        assertFalse(new Bag().addAll(List.of()));
    }

    @Test
    public void removesTheFirstMatch() {
        Collection<String> bag = new Bag("a", "b", "a");
        assertTrue(bag.remove("a"));
        assertEquals("[b, a]", bag.toString());
    }

    @Test
    public void removesInBulk() {
        Collection<String> bag = new Bag("a", "b", "c");
        assertTrue(bag.removeAll(List.of("a")));
        assertTrue(bag.retainAll(List.of("c")));
        assertEquals("[c]", bag.toString());
    }

    @Test
    public void removesByPredicate() {
        Collection<String> bag = new Bag("a", "");
        assertTrue(bag.removeIf(String::isEmpty));
        assertEquals(1, bag.size());
    }

    @Test
    public void clears() {
        Collection<String> bag = new Bag("a", "b");
        bag.clear();
        assertEquals("[]", bag.toString());
    }

    @Test
    public void rejectsNullArguments() {
        assertThrows(NullPointerException.class, () -> new Bag().retainAll(null));
        assertThrows(NullPointerException.class, () -> new Bag().forEach(null));
    }
}
