package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

public class MapTest {
    @Test
    public void ofHoldsItsArguments() {
        Map<String, Integer> map = Map.of("a", 1, "b", 2);
        assertEquals(2, map.size());
        assertEquals(2, (int) map.get("b"));
        assertEquals(7, (int) map.getOrDefault("c", 7));
        assertTrue(Map.of().isEmpty());
    }

    @Test
    public void ofRefusesNullsAndDuplicates() {
        assertThrows(NullPointerException.class, () -> Map.of("a", null));
        assertThrows(IllegalArgumentException.class, () -> Map.of("a", 1, "a", 2));
        assertThrows(NullPointerException.class, () -> Map.of("a", 1).get(null));
    }

    @Test
    public void ofIsUnmodifiable() {
        assertThrows(UnsupportedOperationException.class, () -> Map.of("a", 1).remove("z"));
        assertThrows(UnsupportedOperationException.class, () -> Map.of().clear());
    }

    @Test
    public void ofEntriesEqualsOf() {
        assertEquals(Map.of("a", 1, "b", 2), Map.ofEntries(Map.entry("b", 2), Map.entry("a", 1)));
    }

    @Test
    public void copyOfIsApart() {
        Map<String, Integer> map = new HashMap<>(Map.of("a", 1));
        Map<String, Integer> copy = Map.copyOf(map);
        map.clear();
        assertEquals("{a=1}", copy.toString());
        assertEquals(Set.of("a"), copy.keySet());
    }

    @Test
    public void anEntryIsAValue() {
        Map.Entry<Integer, Integer> entry = Map.entry(5, 3);
        assertEquals("5=3", entry.toString());
        assertEquals(6, entry.hashCode());
        assertThrows(UnsupportedOperationException.class, () -> entry.setValue(1));
    }

    @Test
    public void entriesCompareByKeyOrValue() {
        assertTrue(Map.Entry.<Integer, Integer>comparingByKey().compare(Map.entry(1, 9), Map.entry(2, 0)) < 0);
        assertTrue(Map.Entry.<Integer, Integer>comparingByValue().compare(Map.entry(1, 9), Map.entry(2, 0)) > 0);
    }
}
