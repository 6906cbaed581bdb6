package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.Test;

public class TreeSetTest {
    private static TreeSet<Integer> odds() {
        return new TreeSet<>(Arrays.asList(5, 1, 7, 3));
    }

    @Test
    public void elementsAscend() {
        assertEquals("[1, 3, 5, 7]", odds().toString());
    }

    @Test
    public void addAndRemoveReportChanges() {
        TreeSet<Integer> set = odds();
        assertFalse(set.add(3));
        assertTrue(set.add(4));
        assertTrue(set.remove(1));
        assertFalse(set.contains(1));
    }

    @Test
    public void nullIsRefused() {
        assertThrows(NullPointerException.class, () -> odds().add(null));
    }

    @Test
    public void neighbours() {
        TreeSet<Integer> set = odds();
        assertEquals(3, (int) set.floor(4));
        assertEquals(5, (int) set.higher(3));
        assertNull(set.lower(1));
    }

    @Test
    public void pollingEmptiesTheSet() {
        TreeSet<Integer> set = new TreeSet<>(Collections.singleton(2));
        assertEquals(2, (int) set.pollFirst());
        assertNull(set.pollLast());
        assertThrows(NoSuchElementException.class, () -> set.first());
    }

    @Test
    public void rangesWriteThrough() {
        TreeSet<Integer> set = odds();
        SortedSet<Integer> tail = set.tailSet(5);
        tail.add(6);
        assertThrows(IllegalArgumentException.class, () -> tail.add(2));
        assertEquals("[1, 3, 5, 6, 7]", set.toString());
    }

    @Test
    public void descendingViews() {
        assertEquals("[7, 5, 3, 1]", odds().descendingSet().toString());
        assertEquals(7, (int) odds().descendingIterator().next());
    }

    @Test
    public void aCopyOfASortedSetKeepsItsOrder() {
        TreeSet<Integer> set = new TreeSet<>(Collections.<Integer>reverseOrder());
        set.addAll(odds());
        assertEquals(7, (int) new TreeSet<>(set).first());
        assertEquals(odds(), set.clone());
    }

    @Test
    public void equalsAnySetWithTheSameElements() {
        Set<Integer> hashed = new HashSet<>(odds());
        assertEquals(odds(), hashed);
        assertEquals(hashed, new TreeSet<>(hashed));
        assertEquals(16, odds().hashCode());
    }

    @Test
    public void bulkOperations() {
        TreeSet<Integer> set = odds();
        assertTrue(set.removeAll(Arrays.asList(1, 2)));
        assertTrue(set.retainAll(Arrays.asList(3, 7)));
        assertTrue(set.containsAll(Arrays.asList(7, 3)));
        assertEquals(2, set.toArray().length);
    }
}
