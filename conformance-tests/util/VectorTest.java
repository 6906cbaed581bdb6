package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ConcurrentModificationException;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Vector;
import org.junit.Test;

public class VectorTest {
    private static class Exposed extends Vector<String> {
        int count() {
            return elementCount;
        }

        Object first() {
            return elementData[0];
        }

        void dropFirst() {
            removeRange(0, 1);
        }
    }

    private static Vector<String> of(String... items) {
        Vector<String> vector = new Vector<>();
        for (String item : items) {
            vector.add(item);
        }
        return vector;
    }

    @Test
    public void constructors() {
        assertTrue(new Vector<String>().isEmpty());
        assertEquals(10, new Vector<String>().capacity());
        assertEquals(2, new Vector<>(of("a", "b")).size());
        assertThrows(IllegalArgumentException.class, () -> new Vector<String>(-1));
        assertThrows(NullPointerException.class, () -> new Vector<String>(null));
    }

    @Test
    public void capacity() {
        Vector<String> vector = new Vector<>(1, 3);
        vector.addElement("a");
        vector.addElement("b");
        assertEquals(4, vector.capacity());
        vector.ensureCapacity(20);
        assertEquals(20, vector.capacity());
        vector.trimToSize();
        assertEquals(2, vector.capacity());
    }

    @Test
    public void setSize() {
        Vector<String> vector = of("a", "b", "c");
        vector.setSize(1);
        vector.setSize(3);
        assertEquals("[a, null, null]", vector.toString());
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> vector.setSize(-1));
    }

    @Test
    public void readsByIndex() {
        Vector<String> vector = of("a", "b", "c");
        assertEquals("b", vector.get(1));
        assertEquals("c", vector.elementAt(2));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> vector.get(3));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> vector.elementAt(-1));
    }

    @Test
    public void readsTheEnds() {
        assertEquals("a", of("a", "b").firstElement());
        assertEquals("b", of("a", "b").lastElement());
        assertThrows(NoSuchElementException.class, () -> of().firstElement());
        assertThrows(NoSuchElementException.class, () -> of().lastElement());
    }

    @Test
    public void searchesByEquals() {
        Vector<String> vector = of("a", null, "a");
        assertTrue(vector.contains(new String("a")));
        assertEquals(1, vector.indexOf(null));
        assertEquals(2, vector.lastIndexOf("a"));
        assertFalse(vector.containsAll(of("a", "b")));
    }

    @Test
    public void searchesFromAnIndex() {
        Vector<String> vector = of("a", null, "a");
        assertEquals(2, vector.indexOf("a", 1));
        assertEquals(-1, vector.indexOf("a", 9));
        assertEquals(0, vector.lastIndexOf("a", 1));
        assertThrows(IndexOutOfBoundsException.class, () -> vector.indexOf("a", -1));
        assertThrows(IndexOutOfBoundsException.class, () -> vector.lastIndexOf("a", 3));
    }

    @Test
    public void replaces() {
        Vector<String> vector = of("a", "b", "c");
        assertEquals("a", vector.set(0, "x"));
        vector.setElementAt("y", 2);
        assertEquals("[x, b, y]", vector.toString());
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> vector.set(3, "z"));
    }

    @Test
    public void inserts() {
        Vector<String> vector = of("a", "b", "c");
        vector.add(3, "d");
        vector.insertElementAt("z", 0);
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> vector.add(-1, "x"));
        assertEquals("[z, a, b, c, d]", vector.toString());
    }

    @Test
    public void addsItself() {
        Vector<String> vector = of("a", "b");
        assertTrue(vector.addAll(1, vector));
        assertFalse(vector.addAll(of()));
        assertEquals("[a, a, b, b]", vector.toString());
        assertThrows(NullPointerException.class, () -> vector.addAll(null));
    }

    @Test
    public void removesByIndex() {
        Vector<String> vector = of("a", "b", "c");
        assertEquals("b", vector.remove(1));
        vector.removeElementAt(0);
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> vector.remove(1));
        assertEquals("[c]", vector.toString());
    }

    @Test
    public void removesTheFirstMatch() {
        Vector<String> vector = of("a", "b", "a");
        assertTrue(vector.remove("a"));
        assertFalse(vector.removeElement("x"));
        assertEquals("[b, a]", vector.toString());
    }

    @Test
    public void removesInBulk() {
        Vector<String> vector = of("a", "b", "c");
        assertTrue(vector.removeAll(of("a", "x")));
        assertFalse(vector.retainAll(vector));
        assertTrue(vector.removeIf(item -> item.equals("c")));
        assertEquals("[b]", vector.toString());
    }

    @Test
    public void clears() {
        Vector<String> vector = of("a", "b", "c");
        vector.clear();
        assertTrue(vector.isEmpty());
        vector.add("a");
        vector.removeAllElements();
        assertEquals(0, vector.size());
    }

    @Test
    public void toArray() {
        assertArrayEquals(new Object[] {"a"}, of("a").toArray());
        assertArrayEquals(new String[] {"a"}, of("a").toArray(new String[0]));
        assertArrayEquals(new String[] {"a", null, "z"}, of("a").toArray(new String[] {"x", "y", "z"}));
        assertThrows(ArrayStoreException.class, () -> of("a").toArray(new Integer[1]));
    }

    @Test
    public void copyInto() {
        Object[] target = {"x", "y"};
        of("a").copyInto(target);
        assertArrayEquals(new Object[] {"a", "y"}, target);
        assertThrows(IndexOutOfBoundsException.class, () -> of("a").copyInto(new Object[0]));
    }

    @Test
    public void cloneIsIndependent() {
        Vector<String> vector = of("a", "b", "c");
        Vector<?> copy = (Vector<?>) vector.clone();
        assertTrue(copy.equals(vector));
        vector.clear();
        assertEquals(3, copy.size());
    }

    @Test
    public void equalsAndHashCode() {
        assertTrue(of("a", null).equals(of("a", null)));
        assertFalse(of("a", "b").equals(of("b", "a")));
        assertFalse(of().equals("[]"));
        Vector<Integer> numbers = new Vector<>();
        numbers.add(2);
        numbers.add(null);
        assertEquals(1023, numbers.hashCode());
    }

    @Test
    public void enumerates() {
        Enumeration<String> items = of("a").elements();
        assertEquals("a", items.nextElement());
        assertFalse(items.hasMoreElements());
        assertThrows(NoSuchElementException.class, () -> items.nextElement());
    }

    @Test
    public void visitsInOrder() {
        Vector<String> seen = new Vector<>();
        for (String item : of("a", "b")) {
            seen.add(item);
        }
        of("c", "d").forEach(item -> seen.add(item));
        assertEquals(of("a", "b", "c", "d"), seen);
    }

    @Test
    public void iteratorRemoves() {
        Vector<String> vector = of("a", "b", "c");
        Iterator<String> items = vector.iterator();
        assertThrows(IllegalStateException.class, () -> items.remove());
        items.next();
        items.remove();
        assertEquals("b", items.next());
        assertEquals("[b, c]", vector.toString());
    }

    @Test
    public void failsFast() {
        Vector<String> vector = of("a", "b", "c");
        Iterator<String> items = vector.iterator();
        vector.set(0, "x");
        assertEquals("x", items.next());
        vector.add("d");
        assertThrows(ConcurrentModificationException.class, () -> items.next());
        assertThrows(ConcurrentModificationException.class, () -> vector.forEach(item -> vector.add(item)));
    }

    @Test
    public void listIteratorGoesBothWays() {
        Vector<String> vector = of("a", "b", "c");
        ListIterator<String> items = vector.listIterator(3);
        assertEquals("c", items.previous());
        items.set("x");
        items.add("y");
        assertEquals(3, items.nextIndex());
        assertEquals("[a, b, y, x]", vector.toString());
        assertFalse(vector.listIterator().hasPrevious());
        assertThrows(IndexOutOfBoundsException.class, () -> vector.listIterator(5));
    }

    @Test
    public void subListIsAView() {
        Vector<String> vector = of("a", "b", "c");
        List<String> view = vector.subList(1, 3);
        vector.set(1, "x");
        assertEquals("x", view.get(0));
        view.clear();
        assertEquals("[a]", vector.toString());
        vector.add("d");
        assertThrows(ConcurrentModificationException.class, () -> view.size());
        assertThrows(IllegalArgumentException.class, () -> vector.subList(1, 0));
    }

    @Test
    public void replaceAll() {
        Vector<String> vector = of("a", "b", "c");
        vector.replaceAll(item -> item + "!");
        assertEquals("[a!, b!, c!]", vector.toString());
    }

    @Test
    public void sortsInNaturalOrder() {
        Vector<String> vector = of("ccc", "b", "dd", "a");
        vector.sort(null);
        assertEquals("[a, b, ccc, dd]", vector.toString());
    }

    @Test
    public void subclassSeesTheFields() {
        Exposed vector = new Exposed();
        vector.add("a");
        vector.add("b");
        vector.dropFirst();
        assertEquals(1, vector.count());
        assertEquals("b", vector.first());
    }
}
