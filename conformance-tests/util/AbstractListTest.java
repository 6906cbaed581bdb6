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

    private static class Letters extends AbstractList<Character> {
        private String text = "";

        @Override
        public Character get(int index) {
            return text.charAt(index);
        }

        @Override
        public int size() {
            return text.length();
        }

        @Override
        public Character set(int index, Character item) {
            char old = text.charAt(index);
            text = text.substring(0, index) + item + text.substring(index + 1);
            return old;
        }

        @Override
        public void add(int index, Character item) {
            modCount++;
            text = text.substring(0, index) + item + text.substring(index);
        }

        @Override
        public Character remove(int index) {
            modCount++;
            char old = text.charAt(index);
            text = text.substring(0, index) + text.substring(index + 1);
            return old;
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
        Iterator<Character> it = new Letters().iterator();
        assertThrows(NoSuchElementException.class, () -> it.next());
        assertThrows(IllegalStateException.class, () -> it.remove());
    }

    @Test
    public void editsThroughThePrimitives() {
        List<Character> list = new Letters();
        list.add('c');
        list.addAll(0, List.of('b', 'a'));
        list.replaceAll(item -> item == 'a' ? 'x' : item);
        assertTrue(list.remove((Object) 'b'));
        assertEquals("[x, c]", list.toString());
    }

    @Test
    public void clearsThroughRemove() {
        List<Character> list = new Letters();
        list.addAll(List.of('a', 'b'));
        list.clear();
        assertTrue(list.isEmpty());
    }

    @Test
    public void failsFastByModCount() {
        List<Character> list = new Letters();
        Iterator<Character> it = list.iterator();
        list.add('a');
        assertThrows(ConcurrentModificationException.class, () -> it.next());
    }

    @Test
    public void hasViews() {
        List<Character> list = new Letters();
        list.addAll(List.of('a', 'b', 'c'));
        List<Character> view = list.subList(1, 3);
        assertEquals('b', (char) view.remove(0));
        assertEquals("[c]", view.toString());
        assertEquals(2, list.size());
    }
}
