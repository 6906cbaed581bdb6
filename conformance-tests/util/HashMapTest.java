package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.Vector;
import org.junit.Test;

public class HashMapTest {
    private static final class Cell {
        final int row;

        Cell(int row) {
            this.row = row;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell && ((Cell) other).row == row;
        }

        @Override
        public int hashCode() {
            return row % 2;
        }
    }

    private static Map<String, Integer> sample() {
        Map<String, Integer> map = new HashMap<>();
        map.put("a", 1);
        map.put("b", 2);
        map.put("c", 3);
        return map;
    }

    @Test
    public void constructorsCheckTheirArguments() {
        assertTrue(new HashMap<>(0).isEmpty());
        assertThrows(IllegalArgumentException.class, () -> new HashMap<>(-1));
        assertThrows(IllegalArgumentException.class, () -> new HashMap<>(4, Float.NaN));
        assertThrows(NullPointerException.class, () -> new HashMap<>(null));
    }

    @Test
    public void putReturnsThePreviousValue() {
        Map<String, Integer> map = sample();
        assertEquals(1, (int) map.put("a", 9));
        assertNull(map.put(null, null));
        assertTrue(map.containsKey(null) && map.containsValue(null));
        assertNull(map.getOrDefault(null, 5));
        assertEquals(4, map.size());
    }

    @Test
    public void keysMayHaveTheirOwnEquals() {
        Map<Cell, String> map = new HashMap<>();
        map.put(new Cell(1), "one");
        map.put(new Cell(3), "three");
        assertEquals("three", map.remove(new Cell(3)));
        assertEquals("one", map.get(new Cell(1)));
        assertFalse(map.containsKey(new Cell(5)));
    }

    @Test
    public void conditionalUpdates() {
        Map<String, Integer> map = sample();
        assertEquals(1, (int) map.putIfAbsent("a", 7));
        assertNull(map.replace("z", 7));
        assertTrue(map.replace("b", 2, 7));
        assertFalse(map.remove("b", 2));
        assertTrue(map.remove("b", 7));
    }

    @Test
    public void functionsAddChangeAndRemove() {
        Map<String, Integer> map = sample();
        assertEquals(4, (int) map.computeIfAbsent("long", String::length));
        assertEquals(11, (int) map.merge("a", 10, (x, y) -> x + y));
        assertNull(map.computeIfPresent("b", (key, value) -> null));
        assertEquals(6, (int) map.compute("c", (key, value) -> value * 2));
        assertEquals(Map.of("a", 11, "c", 6, "long", 4), map);
    }

    @Test
    public void aFunctionMustNotChangeTheMap() {
        Map<String, Integer> map = sample();
        assertThrows(ConcurrentModificationException.class, () -> map.computeIfAbsent("x", key -> map.put("y", 0)));
    }

    @Test
    public void forEachVisitsEachMapping() {
        int[] sum = {0};
        sample().forEach((key, value) -> sum[0] += value);
        assertEquals(6, sum[0]);
    }

    @Test
    public void replaceAllReachesEachValue() {
        Map<String, Integer> map = sample();
        map.replaceAll((key, value) -> value + 1);
        assertEquals(3, (int) map.get("b"));
    }

    @Test
    public void copiesAreEqualAndApart() {
        HashMap<String, Integer> map = new HashMap<>(sample());
        Object clone = map.clone();
        assertEquals(map, clone);
        assertEquals(sample().hashCode(), clone.hashCode());
        map.clear();
        assertNotEquals(map, clone);
    }

    @Test
    public void viewsFollowTheMap() {
        Map<String, Integer> map = sample();
        Set<String> keys = map.keySet();
        Collection<Integer> values = map.values();
        map.put("d", 4);
        assertSame(keys, map.keySet());
        assertTrue(keys.contains("d") && values.contains(4));
        assertEquals(Set.of("a", "b", "c", "d"), keys);
        assertThrows(UnsupportedOperationException.class, () -> keys.add("e"));
    }

    @Test
    public void viewsRemoveMappings() {
        Map<String, Integer> map = sample();
        assertTrue(map.values().remove(1));
        assertTrue(map.entrySet().remove(Map.entry("b", 2)));
        assertEquals("{c=3}", map.toString());
        assertTrue(map.keySet().retainAll(Set.of("z")));
        assertTrue(map.isEmpty());
    }

    @Test
    public void entriesWriteThrough() {
        Map<String, Integer> map = sample();
        for (Map.Entry<String, Integer> entry : map.entrySet()) {
            entry.setValue(entry.getValue() * 10);
        }
        assertEquals(20, (int) map.get("b"));
    }

    @Test
    public void anIteratorRemoves() {
        Map<String, Integer> map = sample();
        Iterator<String> keys = map.keySet().iterator();
        assertThrows(IllegalStateException.class, keys::remove);
        String first = keys.next();
        keys.remove();
        assertFalse(map.containsKey(first));
        assertEquals(2, map.size());
    }

    @Test
    public void removeIfOnEntries() {
        Map<String, Integer> map = sample();
        assertTrue(map.entrySet().removeIf(entry -> entry.getValue() != 2));
        assertEquals(Map.of("b", 2), map);
    }

    @Test
    public void iteratorsFailFast() {
        Map<String, Integer> map = sample();
        Iterator<Integer> values = map.values().iterator();
        map.put("a", 5);
        values.next();
        map.remove("a");
        assertThrows(ConcurrentModificationException.class, values::next);
    }

    @Test
    public void entrySetsCompareByContent() {
        assertEquals(sample().entrySet(), sample().entrySet());
        assertEquals(3, new Vector<>(sample().entrySet()).size());
    }

    @Test
    public void mapsMayBeKeys() {
        Map<Object, String> outer = new HashMap<>();
        outer.put(sample(), "found");
        outer.put(Set.of(1, 2), "too");
        assertEquals("found", outer.get(sample()));
        assertEquals("too", outer.get(Set.of(2, 1)));
    }
}
