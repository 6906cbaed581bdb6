package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.Test;

public class TreeMapTest {
    private static TreeMap<Integer, String> tens() {
        TreeMap<Integer, String> map = new TreeMap<>();
        map.put(30, "c");
        map.put(10, "a");
        map.put(40, "d");
        map.put(20, "b");
        return map;
    }

    @Test
    public void keysAscend() {
        assertEquals("{10=a, 20=b, 30=c, 40=d}", tens().toString());
    }

    @Test
    public void putReplacesAndRemoveDeletes() {
        TreeMap<Integer, String> map = tens();
        assertEquals("b", map.put(20, "x"));
        assertEquals("x", map.remove(20));
        assertNull(map.remove(20));
        assertEquals(3, map.size());
    }

    @Test
    public void naturalOrderRefusesNullAndStrangers() {
        TreeMap<Object, String> map = new TreeMap<>();
        assertThrows(NullPointerException.class, () -> map.get(null));
        assertThrows(ClassCastException.class, () -> map.put(new Object(), "a"));
        map.put("key", "a");
        assertThrows(ClassCastException.class, () -> map.containsKey(1));
    }

    @Test
    public void theComparatorDecidesWhichKeysAreTheSame() {
        TreeMap<String, Integer> map = new TreeMap<>((a, b) -> a.length() - b.length());
        map.put("ab", 1);
        map.put("c", 2);
        map.put("de", 3);
        assertEquals("{c=2, ab=3}", map.toString());
    }

    @Test
    public void aComparatorMayAdmitNull() {
        TreeMap<String, Integer> map = new TreeMap<>(Comparator.nullsFirst(Comparator.<String>naturalOrder()));
        map.put("a", 1);
        map.put(null, 2);
        assertNull(map.firstKey());
    }

    @Test
    public void anEmptyMapHasNoEnds() {
        TreeMap<Integer, String> map = new TreeMap<>();
        assertThrows(NoSuchElementException.class, () -> map.firstKey());
        assertNull(map.lastEntry());
        assertNull(map.pollFirstEntry());
    }

    @Test
    public void neighbours() {
        TreeMap<Integer, String> map = tens();
        assertEquals(10, (int) map.lowerKey(20));
        assertEquals(20, (int) map.floorKey(20));
        assertEquals("c", map.ceilingEntry(25).getValue());
        assertNull(map.higherKey(40));
    }

    @Test
    public void polledEntriesAreSnapshots() {
        TreeMap<Integer, String> map = tens();
        Map.Entry<Integer, String> last = map.pollLastEntry();
        assertEquals("40=d", last.toString());
        assertThrows(UnsupportedOperationException.class, () -> last.setValue("x"));
        assertEquals(30, (int) map.lastKey());
    }

    @Test
    public void aRangeFollowsTheMap() {
        TreeMap<Integer, String> map = tens();
        SortedMap<Integer, String> range = map.subMap(20, 40);
        map.put(25, "x");
        assertEquals("[20, 25, 30]", range.keySet().toString());
        map.put(26, "y");
        assertEquals(4, range.size());
        assertEquals("y", range.get(26));
        assertTrue(range.containsValue("x"));
        range.clear();
        assertEquals("{10=a, 40=d}", map.toString());
    }

    @Test
    public void aRangeRefusesWhatLiesOutside() {
        SortedMap<Integer, String> head = tens().headMap(30);
        assertNull(head.get(30));
        assertThrows(IllegalArgumentException.class, () -> head.put(30, "x"));
        assertThrows(IllegalArgumentException.class, () -> head.tailMap(35));
        assertThrows(IllegalArgumentException.class, () -> tens().subMap(2, 1));
    }

    @Test
    public void aDescendingViewMirrorsEverything() {
        NavigableMap<Integer, String> down = tens().descendingMap();
        assertEquals(40, (int) down.firstKey());
        assertEquals(20, (int) down.higherKey(30));
        assertEquals("{40=d, 30=c}", down.headMap(30, true).toString());
    }

    @Test
    public void iteratorsRemove() {
        TreeMap<Integer, String> map = tens();
        map.keySet().removeIf(key -> key % 20 == 0);
        assertEquals("[a, c]", map.values().toString());
    }

    @Test
    public void iteratorsFailFast() {
        TreeMap<Integer, String> map = tens();
        Iterator<Integer> keys = map.keySet().iterator();
        map.remove(30);
        assertThrows(ConcurrentModificationException.class, () -> keys.next());
    }

    @Test
    public void entriesWriteThrough() {
        TreeMap<Integer, String> map = tens();
        for (Map.Entry<Integer, String> entry : map.entrySet()) {
            entry.setValue(entry.getValue() + "!");
        }
        assertEquals("d!", map.get(40));
        assertEquals(4, new ArrayList<>(map.entrySet()).size());
    }

    @Test
    public void copiesAreEqualAndIndependent() {
        TreeMap<Integer, String> map = tens();
        TreeMap<Integer, String> copy = new TreeMap<>(new HashMap<>(map));
        assertEquals(map, copy);
        assertEquals(map.hashCode(), map.clone().hashCode());
        copy.clear();
        assertEquals(4, map.size());
    }

    @Test
    public void functionsComputeValues() {
        TreeMap<Integer, String> map = tens();
        assertEquals("ax", map.merge(10, "x", String::concat));
        assertEquals("5", map.computeIfAbsent(5, key -> "" + key));
        assertNull(map.computeIfPresent(20, (key, value) -> null));
        assertEquals("c", map.putIfAbsent(30, "x"));
        map.replaceAll((key, value) -> value + key);
        assertEquals("[55, ax10, c30, d40]", map.values().toString());
    }

    @Test
    public void aFunctionMustNotChangeTheMap() {
        TreeMap<Integer, String> map = tens();
        assertThrows(ConcurrentModificationException.class, () -> map.compute(5, (key, old) -> map.remove(10)));
    }
}
