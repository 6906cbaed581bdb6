package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.Test;

public class LinkedHashMapTest {
    private static Map<String, Integer> sample() {
        Map<String, Integer> map = new LinkedHashMap<>();
        map.put("a", 1);
        map.put("b", 2);
        map.put("c", 3);
        return map;
    }

    @Test
    public void keepsTheOrderOfInsertion() {
        Map<String, Integer> map = sample();
        map.put("a", 4);
        assertEquals("{a=4, b=2, c=3}", map.toString());
    }

    @Test
    public void aRemovedKeyComesBackLast() {
        Map<String, Integer> map = sample();
        map.put("a", map.remove("a"));
        assertArrayEquals(new Object[] {"b", "c", "a"}, map.keySet().toArray());
    }

    @Test
    public void accessMayReorder() {
        Map<String, Integer> map = new LinkedHashMap<>(4, 0.75f, true);
        map.putAll(sample());
        map.get("a");
        map.containsKey("b");
        assertEquals("[2, 3, 1]", map.values().toString());
    }

    @Test
    public void accessCountsAsAChange() {
        Map<String, Integer> map = new LinkedHashMap<>(4, 0.75f, true);
        map.putAll(sample());
        Iterator<String> keys = map.keySet().iterator();
        map.getOrDefault("b", 0);
        assertThrows(ConcurrentModificationException.class, keys::next);
    }

    @Test
    public void aSubclassMayDropTheEldest() {
        Map<String, Integer> map = new LinkedHashMap<String, Integer>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
                return size() > 2;
            }
        };
        map.putAll(sample());
        assertEquals("{b=2, c=3}", map.toString());
    }

    @Test
    public void copiesKeepTheOrder() {
        assertEquals("{a=1, b=2, c=3}", new LinkedHashMap<>(sample()).clone().toString());
    }

    @Test
    public void anIteratorGoesOnAfterARemoval() {
        Map<String, Integer> map = sample();
        Iterator<Map.Entry<String, Integer>> entries = map.entrySet().iterator();
        entries.next();
        entries.remove();
        assertEquals(Map.entry("b", 2), entries.next());
        assertEquals("[b=2, c=3]", map.entrySet().toString());
    }

    @Test
    public void forEachFollowsTheOrder() {
        String[] text = {""};
        sample().forEach((key, value) -> text[0] += key + value);
        assertEquals("a1b2c3", text[0]);
    }

    @Test
    public void equalityIgnoresTheOrder() {
        assertEquals(sample(), Map.of("c", 3, "b", 2, "a", 1));
    }

    @Test
    public void conditionalUpdates() {
        Map<String, Integer> map = sample();
        assertNull(map.putIfAbsent("d", 4));
        assertEquals(4, (int) map.replace("d", 5));
        assertFalse(map.replace("d", 4, 6));
    }
}
