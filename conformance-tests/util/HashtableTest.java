package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.Map;
import org.junit.Test;

public class HashtableTest {
    private static Map<String, Integer> sample() {
        Map<String, Integer> map = new Hashtable<>();
        map.put("a", 1);
        map.put("b", 2);
        map.put("c", 3);
        return map;
    }

    @Test
    public void refusesNulls() {
        Map<String, Integer> map = sample();
        assertThrows(NullPointerException.class, () -> map.put("a", null));
        assertThrows(NullPointerException.class, () -> map.get(null));
        assertThrows(NullPointerException.class, () -> map.containsValue(null));
    }

    @Test
    public void constructorsCheckTheirArguments() {
        assertThrows(IllegalArgumentException.class, () -> new Hashtable<>(-1));
        assertThrows(IllegalArgumentException.class, () -> new Hashtable<>(1, 0f));
    }

    @Test
    public void putAndRemoveReturnThePreviousValue() {
        Map<String, Integer> map = sample();
        assertEquals(1, (int) map.put("a", 9));
        assertEquals(9, (int) map.remove("a"));
        assertFalse(map.containsKey("a"));
    }

    @Test
    public void copiesAreEqual() {
        Hashtable<String, Integer> table = new Hashtable<>(sample());
        assertEquals(table.clone(), new HashMap<>(table));
        assertTrue(table.contains(3));
    }

    @Test
    public void enumerationsYieldTheContents() {
        Hashtable<String, Integer> table = new Hashtable<>(Map.of("a", 1));
        assertEquals("a", table.keys().nextElement());
        assertTrue(table.elements().hasMoreElements());
    }

    @Test
    public void viewsFollowTheTable() {
        Map<String, Integer> map = sample();
        assertTrue(map.keySet().remove("a"));
        assertTrue(map.values().remove(2));
        assertEquals("[c=3]", map.entrySet().toString());
    }

    @Test
    public void conditionalUpdates() {
        Map<String, Integer> map = sample();
        assertEquals(1, (int) map.putIfAbsent("a", 7));
        assertTrue(map.replace("b", 2, 7));
        assertTrue(map.remove("b", 7));
    }

    @Test
    public void functionsAddChangeAndRemove() {
        Map<String, Integer> map = sample();
        map.merge("a", 10, (x, y) -> x + y);
        map.computeIfPresent("b", (key, value) -> null);
        map.computeIfAbsent("dd", String::length);
        assertEquals(Map.of("a", 11, "c", 3, "dd", 2), map);
    }

    @Test
    public void forEachVisitsEachMapping() {
        int[] sum = {0};
        sample().forEach((key, value) -> sum[0] += value);
        assertEquals(6, sum[0]);
    }

    @Test
    public void iteratorsFailFast() {
        Map<String, Integer> map = sample();
        Iterator<String> keys = map.keySet().iterator();
        map.clear();
        assertThrows(ConcurrentModificationException.class, keys::next);
    }
}
