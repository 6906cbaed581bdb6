package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.Vector;
import org.junit.Test;

public class ListTest {
    @Test
    public void keepsItsArguments() {
        assertTrue(List.of().isEmpty());
        assertEquals("b", List.of("a", "b").get(1));
        assertEquals(10, List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9).size());
        assertEquals(11, List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10).size());
    }

    @Test
    public void copiesAnArray() {
        String[] array = {"a", "b"};
        List<String> list = List.of(array);
        array[0] = "x";
        assertEquals("[a, b]", list.toString());
    }

    @Test
    public void rejectsNull() {
        assertThrows(NullPointerException.class, () -> List.of("a", null));
        assertThrows(NullPointerException.class, () -> List.of((Object[]) null));
        assertThrows(NullPointerException.class, () -> List.copyOf(null));
        assertThrows(NullPointerException.class, () -> List.of("a").contains(null));
    }

    @Test
    public void refusesChanges() {
        List<String> list = List.of("a");
        assertThrows(UnsupportedOperationException.class, () -> list.add("b"));
        assertThrows(UnsupportedOperationException.class, () -> list.remove("b"));
        assertThrows(UnsupportedOperationException.class, () -> list.sort(null));
        assertThrows(UnsupportedOperationException.class, () -> list.removeIf(item -> false));
    }

    @Test
    public void iteratorRefusesChanges() {
        ListIterator<String> it = List.of("a", "b").listIterator(2);
        assertEquals("b", it.previous());
        assertThrows(UnsupportedOperationException.class, () -> it.set("x"));
        assertThrows(UnsupportedOperationException.class, () -> List.of("a").iterator().remove());
    }

    @Test
    public void searches() {
        List<Integer> list = List.of(1, 2, 1);
        assertEquals(0, list.indexOf(1));
        assertEquals(2, list.lastIndexOf(1));
        assertTrue(list.containsAll(List.of(2)));
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(3));
    }

    @Test
    public void equalsOtherLists() {
        assertEquals(List.of(1, 2), new Vector<>(List.of(1, 2)));
        assertNotEquals(List.of(1, 2), List.of(2, 1));
        assertEquals(31 * 32 + 2, List.of(1, 2).hashCode());
        assertEquals(List.of(), new ArrayList<>());
    }

    @Test
    public void copyIsASnapshot() {
        List<String> source = new ArrayList<>(List.of("a"));
        List<String> copy = List.copyOf(source);
        source.clear();
        assertEquals(List.of("a"), copy);
        assertSame(copy, List.copyOf(copy));
    }

    @Test
    public void slices() {
        List<Integer> part = List.of(1, 2, 3, 4).subList(1, 4).subList(1, 3);
        assertEquals(List.of(3, 4), part);
        assertThrows(UnsupportedOperationException.class, () -> part.clear());
    }

    @Test
    public void visitsInOrder() {
        List<Integer> seen = new ArrayList<>();
        List.of(1, 2).forEach(seen::add);
        List.of(3).iterator().forEachRemaining(seen::add);
        new Vector<>(List.of(4)).elements().asIterator().forEachRemaining(seen::add);
        assertEquals(List.of(1, 2, 3, 4), seen);
        assertNotNull(seen.stream());
    }
}
