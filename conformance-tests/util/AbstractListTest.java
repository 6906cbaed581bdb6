package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import org.junit.Test;

public class AbstractListTest {
    private static class Squares extends AbstractList<Integer> {
        @Override
        public Integer get(int index) {
            return index * index;
        }

        @Override
        public int size() {
            return 4;
        }
    }

    private static class Backed extends AbstractList<String> {
        private final List<String> inner = new ArrayList<>();

        @Override
        public String get(int index) {
            return inner.get(index);
        }

        @Override
        public int size() {
            return inner.size();
        }

        @Override
        public String set(int index, String item) {
            return inner.set(index, item);
        }

        @Override
        public void add(int index, String item) {
            modCount++;
            inner.add(index, item);
        }

        @Override
        public String remove(int index) {
            modCount++;
            return inner.remove(index);
        }
    }

    @Test
    public void searchesThroughGet() {
        List<Integer> list = new Squares();
        assertEquals(2, list.indexOf(4));
        assertEquals(-1, list.lastIndexOf(5));
        assertTrue(list.contains(9));
    }

    @Test
    public void comparesAsAList() {
        assertEquals(List.of(0, 1, 4, 9), new Squares());
        assertEquals(new Squares(), new ArrayList<>(new Squares()));
        assertEquals(List.of(0, 1, 4, 9).hashCode(), new Squares().hashCode());
    }

    @Test
    public void printsItsElements() {
        assertEquals("[0, 1, 4, 9]", new Squares().toString());
    }

    @Test
    public void isUnmodifiableByDefault() {
        List<Integer> list = new Squares();
        assertThrows(UnsupportedOperationException.class, () -> list.add(1));
        assertThrows(UnsupportedOperationException.class, () -> list.set(0, 1));
        assertThrows(UnsupportedOperationException.class, () -> list.clear());
    }

    @Test
    public void iteratesBothWays() {
        ListIterator<Integer> it = new Squares().listIterator(4);
        assertFalse(it.hasNext());
        assertEquals(9, (int) it.previous());
        assertEquals(2, it.previousIndex());
        assertThrows(IndexOutOfBoundsException.class, () -> new Squares().listIterator(5));
    }

    @Test
    public void iteratorEnds() {
        Iterator<String> it = new Backed().iterator();
        assertThrows(NoSuchElementException.class, () -> it.next());
        assertThrows(IllegalStateException.class, () -> it.remove());
    }

    @Test
    public void editsThroughThePrimitives() {
        List<String> list = new Backed();
        list.add("c");
        list.addAll(0, List.of("b", "a"));
        list.sort(null);
        list.replaceAll(item -> item + item);
        assertTrue(list.remove("bb"));
        assertEquals(List.of("aa", "cc"), list);
    }

    @Test
    public void clearsThroughRemove() {
        List<String> list = new Backed();
        list.addAll(List.of("a", "b"));
        list.clear();
        assertTrue(list.isEmpty());
    }

    @Test
    public void failsFastByModCount() {
        List<String> list = new Backed();
        Iterator<String> it = list.iterator();
        list.add("a");
        assertThrows(ConcurrentModificationException.class, () -> it.next());
    }

    @Test
    public void hasViews() {
        List<String> list = new Backed();
        list.addAll(List.of("a", "b", "c"));
        List<String> view = list.subList(1, 3);
        assertEquals("b", view.remove(0));
        assertEquals(List.of("c"), view);
        assertEquals(2, list.size());
    }
}
