package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.AbstractMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

public class AbstractMapTest {
    private static class Pair extends AbstractMap<String, Integer> {
        private final Map<String, Integer> backing = new LinkedHashMap<>();

        Pair() {
            backing.put("a", 1);
            backing.put("b", 2);
        }

        @Override
        public Set<Map.Entry<String, Integer>> entrySet() {
            return backing.entrySet();
        }
    }

    @Test
    public void readsThroughTheEntrySet() {
        Map<String, Integer> map = new Pair();
        assertEquals(2, map.size());
        assertEquals(2, (int) map.get("b"));
        assertFalse(map.containsValue(3));
        assertEquals("{a=1, b=2}", map.toString());
    }

    @Test
    public void putIsUnsupported() {
        assertThrows(UnsupportedOperationException.class, () -> new Pair().put("c", 3));
    }

    @Test
    public void removesThroughTheIterator() {
        Map<String, Integer> map = new Pair();
        assertTrue(map.remove("a", 1));
        assertEquals(map, Map.of("b", 2));
    }

    @Test
    public void aHashMapCopiesIt() {
        assertEquals(new Pair().hashCode(), new HashMap<>(new Pair()).hashCode());
    }

    @Test
    public void aSimpleEntryIsMutable() {
        Map.Entry<String, Integer> entry = new AbstractMap.SimpleEntry<>("a", null);
        assertNull(entry.setValue(1));
        assertEquals(entry, Map.entry("a", 1));
    }

    @Test
    public void aSimpleImmutableEntryIsNot() {
        Map.Entry<String, Integer> entry = new AbstractMap.SimpleImmutableEntry<>(Map.entry("a", 1));
        assertThrows(UnsupportedOperationException.class, () -> entry.setValue(2));
        assertEquals("a=1", entry.toString());
    }
}
