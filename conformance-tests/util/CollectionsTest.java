package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.Test;

public class CollectionsTest {
    private static List<Integer> listOf(Integer... items) {
        return new ArrayList<>(Arrays.asList(items));
    }

    @Test
    public void sortAndSearch() {
        List<Integer> list = listOf(5, 1, 3);
        Collections.sort(list);
        assertEquals(1, Collections.binarySearch(list, 3));
        assertEquals(-3, Collections.binarySearch(list, 4));
        Collections.sort(list, Collections.reverseOrder());
        assertEquals(listOf(5, 3, 1), list);
    }

    @Test
    public void reverseSwapAndRotate() {
        List<Integer> list = listOf(1, 2, 3, 4);
        Collections.reverse(list);
        Collections.swap(list, 0, 1);
        Collections.rotate(list, -1);
        assertEquals(listOf(4, 2, 1, 3), list);
    }

    @Test
    public void shuffleKeepsTheElements() {
        List<Integer> list = listOf(1, 2, 3);
        Collections.shuffle(list, new Random());
        assertTrue(list.contains(2));
    }

    @Test
    public void fillCopyAndReplace() {
        List<Integer> list = listOf(1, 2, 3);
        Collections.fill(list, 0);
        Collections.copy(list, listOf(7));
        assertTrue(Collections.replaceAll(list, 0, 9));
        assertEquals(listOf(7, 9, 9), list);
        assertThrows(IndexOutOfBoundsException.class, () -> Collections.copy(listOf(), list));
    }

    @Test
    public void extremes() {
        assertEquals(1, (int) Collections.min(new HashSet<>(listOf(2, 1, 3))));
        assertEquals(1, (int) Collections.max(listOf(2, 1, 3), (a, b) -> b - a));
        assertThrows(NoSuchElementException.class, () -> Collections.max(listOf()));
    }

    @Test
    public void searches() {
        assertEquals(1, Collections.indexOfSubList(listOf(1, 2, 1, 2), listOf(2)));
        assertEquals(2, Collections.lastIndexOfSubList(listOf(1, 2, 1, 2), listOf(1, 2)));
        assertEquals(2, Collections.frequency(listOf(1, null, null), null));
        assertTrue(Collections.disjoint(listOf(1, 2), listOf(3)));
    }

    @Test
    public void enumerations() {
        List<Integer> list = listOf();
        assertTrue(Collections.addAll(list, 1, 2));
        assertEquals(list, Collections.list(Collections.enumeration(list)));
    }

    @Test
    public void emptyCollections() {
        assertSame(Collections.EMPTY_LIST, Collections.emptyList());
        assertEquals(listOf(), Collections.emptyList());
        assertEquals(Collections.emptySet(), new HashSet<>());
        assertEquals("{}", Collections.emptyMap().toString());
        assertThrows(UnsupportedOperationException.class, () -> Collections.emptyList().add(1));
        assertThrows(NoSuchElementException.class, () -> Collections.emptyIterator().next());
        assertFalse(Collections.emptyEnumeration().hasMoreElements());
    }

    @Test
    public void emptySortedCollections() {
        assertTrue(Collections.emptySortedSet().isEmpty());
        assertNull(Collections.emptyNavigableMap().firstEntry());
        assertThrows(NoSuchElementException.class, () -> Collections.emptySortedMap().firstKey());
    }

    @Test
    public void singletons() {
        assertEquals(Collections.singletonList(4), listOf(4));
        assertTrue(Collections.singleton(null).contains(null));
        assertEquals("{a=1}", Collections.singletonMap("a", 1).toString());
        assertThrows(UnsupportedOperationException.class, () -> Collections.singleton(1).clear());
    }

    @Test
    public void copies() {
        assertEquals(listOf(7, 7, 7), Collections.nCopies(3, 7));
        assertEquals(2, Collections.nCopies(3, 7).subList(1, 3).size());
        assertThrows(IllegalArgumentException.class, () -> Collections.nCopies(-1, 7));
    }

    @Test
    public void anUnmodifiableListFollowsItsSource() {
        List<Integer> list = listOf(1);
        List<Integer> view = Collections.unmodifiableList(list);
        list.add(2);
        assertEquals(listOf(1, 2), view);
        assertThrows(UnsupportedOperationException.class, () -> view.set(0, 3));
        assertThrows(UnsupportedOperationException.class, () -> view.listIterator().add(3));
    }

    @Test
    public void anUnmodifiableMapGuardsItsEntries() {
        Map<String, Integer> view = Collections.unmodifiableMap(new HashMap<>(Collections.singletonMap("a", 1)));
        assertEquals(1, (int) view.get("a"));
        assertThrows(UnsupportedOperationException.class, () -> view.keySet().clear());
        assertThrows(UnsupportedOperationException.class, () -> view.entrySet().iterator().next().setValue(2));
    }

    @Test
    public void unmodifiableRangesAreUnmodifiable() {
        NavigableSet<Integer> view = Collections.unmodifiableNavigableSet(new TreeSet<>(listOf(1, 2)));
        assertEquals(2, (int) view.higher(1));
        assertThrows(UnsupportedOperationException.class, () -> view.headSet(2).clear());
    }

    @Test
    public void synchronizedViewsWriteThrough() {
        Map<String, Integer> map = new TreeMap<>();
        Collections.synchronizedMap(map).put("a", 1);
        List<Integer> list = listOf();
        Collections.synchronizedList(list).addAll(map.values());
        assertEquals(listOf(1), list);
    }

    @Test
    public void checkedViewsRefuseOtherClasses() {
        List raw = Collections.checkedList(listOf(), Integer.class);
        raw.add(1);
        assertThrows(ClassCastException.class, () -> raw.add("one"));
        Map map = Collections.checkedMap(new HashMap<String, Integer>(), String.class, Integer.class);
        assertThrows(ClassCastException.class, () -> map.put("a", "b"));
    }

    @Test
    public void aSetFromAMap() {
        Set<String> set = Collections.newSetFromMap(new HashMap<>());
        assertTrue(set.add("a"));
        assertFalse(set.add("a"));
        assertEquals(1, set.size());
    }

    @Test
    public void aLifoQueue() {
        Queue<Integer> queue = Collections.asLifoQueue(new ArrayDeque<>());
        queue.add(1);
        queue.add(2);
        assertEquals(2, (int) queue.poll());
    }
}
