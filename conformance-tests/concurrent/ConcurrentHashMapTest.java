package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.junit.Test;

public class ConcurrentHashMapTest {
    private static ConcurrentHashMap<String, Integer> sample() {
        return new ConcurrentHashMap<>(Map.of("a", 1, "b", 2, "c", 3));
    }

    @Test
    public void refusesNulls() {
        ConcurrentMap<String, Integer> map = sample();
        assertThrows(NullPointerException.class, () -> map.put("a", null));
        assertThrows(NullPointerException.class, () -> map.get(null));
        assertThrows(NullPointerException.class, () -> map.containsValue(null));
        assertFalse(map.remove("a", null));
        assertThrows(IllegalArgumentException.class, () -> new ConcurrentHashMap<>(1, 1f, 0));
    }

    @Test
    public void changesAMappingOnlyIfItIsAsExpected() {
        ConcurrentMap<String, Integer> map = sample();
        assertEquals(1, (int) map.putIfAbsent("a", 5));
        assertNull(map.replace("d", 4));
        assertFalse(map.replace("a", 2, 5));
        assertTrue(map.replace("a", 1, 5));
        assertFalse(map.remove("b", 1));
        assertTrue(map.remove("b", 2));
        assertEquals(Map.of("a", 5, "c", 3), map);
        assertEquals(map, Map.of("a", 5, "c", 3));
    }

    @Test
    public void storesWhatAFunctionReturns() {
        ConcurrentMap<String, Integer> map = sample();
        assertEquals(5, (int) map.merge("a", 4, Integer::sum));
        assertEquals(2, (int) map.computeIfAbsent("dd", String::length));
        assertNull(map.computeIfPresent("b", (key, value) -> null));
        assertEquals(4, (int) map.compute("c", (key, value) -> value + 1));
        assertEquals(Map.of("a", 5, "c", 4, "dd", 2), map);
    }

    @Test
    public void viewsShowEachMapping() {
        ConcurrentHashMap<String, Integer> map = sample();
        int sum = 0;
        for (Map.Entry<String, Integer> entry : map.entrySet()) {
            sum += entry.getValue();
        }
        assertEquals(6, sum);
        assertEquals(Set.of("a", "b", "c"), map.keySet());
        assertTrue(map.values().contains(2));
        assertTrue(map.keySet().remove("a"));
        assertEquals(2L, map.mappingCount());
        assertThrows(UnsupportedOperationException.class, () -> map.keySet().add("e"));
    }

    @Test
    public void anIterationSurvivesRemovingWhatItHasPassed() {
        Map<String, Integer> map = new ConcurrentHashMap<>(Map.of("a", 1, "b", 2));
        for (String key : map.keySet()) {
            map.remove(key);
        }
        assertTrue(map.isEmpty());
    }

    @Test
    public void aNewKeySetTakesElements() {
        Set<String> set = ConcurrentHashMap.newKeySet();
        assertTrue(set.add("a"));
        assertFalse(set.add("a"));
        assertEquals("[a]", set.toString());
        assertTrue(set.removeAll(List.of("a", "b")));
        assertTrue(set.isEmpty());
    }
}
