package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import org.junit.Test;

public class ArrayListTest {
    private static List<String> letters() {
        return new ArrayList<>(List.of("a", "b", "c", "d"));
    }

    @Test
    public void appendsAndInserts() {
        ArrayList<String> list = new ArrayList<>();
        assertTrue(list.add("b"));
        list.add(0, "a");
        list.add(2, null);
        assertEquals("[a, b, null]", list.toString());
        assertEquals("b", list.set(1, "c"));
        assertEquals("c", list.get(1));
    }

    @Test
    public void rejectsBadArguments() {
        List<String> list = letters();
        assertThrows(IllegalArgumentException.class, () -> new ArrayList<String>(-1));
        assertThrows(NullPointerException.class, () -> new ArrayList<String>(null));
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(4));
        assertThrows(IndexOutOfBoundsException.class, () -> list.add(5, "x"));
        assertThrows(IndexOutOfBoundsException.class, () -> list.addAll(-1, list));
        assertThrows(NullPointerException.class, () -> list.removeAll(null));
    }

    @Test
    public void searchesByEquals() {
        List<String> list = letters();
        list.add(new String("a"));
        assertEquals(0, list.indexOf("a"));
        assertEquals(4, list.lastIndexOf("a"));
        assertFalse(list.contains(null));
        assertTrue(list.containsAll(List.of("d", "b")));
    }

    @Test
    public void removesByIndexOrByValue() {
        List<Integer> list = new ArrayList<>(List.of(5, 0, 7));
        assertEquals(5, (int) list.remove(0));
        assertTrue(list.remove(Integer.valueOf(7)));
        assertFalse(list.remove(null));
        assertEquals(List.of(0), list);
    }

    @Test
    public void changesInBulk() {
        List<String> list = letters();
        assertTrue(list.addAll(1, List.of("x", "y")));
        assertFalse(list.addAll(List.of()));
        assertTrue(list.removeAll(List.of("a", "y")));
        assertTrue(list.retainAll(List.of("x", "d", "z")));
        assertEquals(List.of("x", "d"), list);
    }

    @Test
    public void copiesAreIndependent() {
        ArrayList<String> list = new ArrayList<>(letters());
        Object copy = list.clone();
        list.ensureCapacity(50);
        list.trimToSize();
        assertEquals(copy, list);
        list.clear();
        assertTrue(list.isEmpty());
        assertEquals(letters(), copy);
    }

    @Test
    public void fillsArrays() {
        List<String> list = letters();
        assertArrayEquals(new String[] {"a", "b", "c", "d"}, list.toArray(String[]::new));
        assertEquals(Object[].class, list.toArray().getClass());
        assertThrows(ArrayStoreException.class, () -> list.toArray(new Integer[4]));
    }

    @Test
    public void hashesAndComparesNestedLists() {
        List<List<String>> outer = new ArrayList<>();
        outer.add(letters());
        assertTrue(outer.contains(letters()));
        assertEquals(31 + letters().hashCode(), outer.hashCode());
        assertEquals("[[a, b, c, d]]", outer.toString());
    }

    @Test
    public void iteratorFailsFast() {
        List<String> list = letters();
        Iterator<String> it = list.iterator();
        list.remove(0);
        assertTrue(it.hasNext());
        assertThrows(ConcurrentModificationException.class, () -> it.next());
    }

    @Test
    public void listIteratorEdits() {
        List<String> list = letters();
        ListIterator<String> it = list.listIterator(2);
        assertEquals("b", it.previous());
        it.set("x");
        it.add("y");
        assertThrows(IllegalStateException.class, () -> it.remove());
        assertEquals("[a, y, x, c, d]", list.toString());
    }

    @Test
    public void visitsTheRest() {
        List<String> seen = new ArrayList<>();
        List<String> list = letters();
        Iterator<String> it = list.iterator();
        it.next();
        it.forEachRemaining(seen::add);
        it.remove();
        list.forEach(seen::add);
        assertEquals("[b, c, d, a, b, c]", seen.toString());
    }

    @Test
    public void runsLambdas() {
        List<String> list = letters();
        assertTrue(list.removeIf(item -> item.equals("b")));
        list.replaceAll(item -> item + "!");
        assertEquals(List.of("a!", "c!", "d!"), list);
    }

    @Test
    public void lambdasMayNotResize() {
        List<String> list = letters();
        assertThrows(ConcurrentModificationException.class, () -> list.forEach(list::add));
        assertThrows(ConcurrentModificationException.class, () -> list.removeIf(list::add));
    }

    @Test
    public void sortsStably() {
        List<String> list = new ArrayList<>(List.of("bb", "c", "aa", "a"));
        list.sort((left, right) -> left.length() - right.length());
        assertEquals(List.of("c", "a", "bb", "aa"), list);
        list.sort(null);
        assertEquals(List.of("a", "aa", "bb", "c"), list);
    }

    @Test
    public void sortsManyNumbers() {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            list.add(i * 7 % 500);
        }
        list.sort(null);
        assertEquals(321, (int) list.get(321));
    }

    @Test
    public void sortNeedsComparableElements() {
        List<Object> mixed = new ArrayList<>(List.of(1, "a"));
        assertThrows(ClassCastException.class, () -> mixed.sort(null));
        List<String> list = letters();
        list.add(null);
        assertThrows(NullPointerException.class, () -> list.sort(null));
    }

    @Test
    public void viewWritesThrough() {
        List<String> list = letters();
        List<String> view = list.subList(1, 3);
        assertTrue(view instanceof RandomAccess);
        view.add("x");
        assertTrue(view.remove("b"));
        list.set(1, "y");
        assertEquals(List.of("y", "x"), view);
        view.clear();
        assertEquals(List.of("a", "d"), list);
    }

    @Test
    public void nestedViewResizesItsParent() {
        List<String> list = letters();
        List<String> outer = list.subList(1, 4);
        List<String> inner = outer.subList(1, 2);
        inner.addAll(List.of("x", "y"));
        assertEquals("[b, c, x, y, d]", outer.toString());
        assertEquals(6, list.size());
    }

    @Test
    public void viewIteratesWithinItsRange() {
        List<String> list = letters();
        ListIterator<String> it = list.subList(1, 3).listIterator();
        assertFalse(it.hasPrevious());
        assertEquals("b", it.next());
        it.remove();
        assertEquals("c", it.next());
        assertThrows(NoSuchElementException.class, () -> it.next());
        assertEquals(List.of("a", "c", "d"), list);
    }

    @Test
    public void viewChangesInBulk() {
        List<Integer> list = new ArrayList<>(List.of(9, 4, 3, 2, 1, 0));
        List<Integer> view = list.subList(1, 5);
        view.sort(null);
        view.removeIf(item -> item == 2);
        view.retainAll(List.of(1, 4));
        view.replaceAll(item -> item * 10);
        assertEquals(List.of(9, 10, 40, 0), list);
    }

    @Test
    public void viewGoesStale() {
        List<String> list = letters();
        List<String> view = list.subList(0, 2);
        assertThrows(IllegalArgumentException.class, () -> list.subList(2, 1));
        list.add("e");
        assertThrows(ConcurrentModificationException.class, () -> view.size());
        assertThrows(ConcurrentModificationException.class, () -> view.contains("a"));
        assertThrows(ConcurrentModificationException.class, () -> view.hashCode());
    }

    @Test
    public void subclassFillsItself() {
        List<String> list = new ArrayList<String>() {
            {
                add("a");
            }
        };
        assertEquals(List.of("a"), list);
        assertEquals(list, new ArrayList<>(list));
    }
}
