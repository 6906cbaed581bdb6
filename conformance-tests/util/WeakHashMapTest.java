package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Map;
import java.util.WeakHashMap;
import org.junit.Test;

public class WeakHashMapTest {
    @Test
    public void keepsTheMappingOfAKeyThatIsInUse() {
        Map<Object, String> map = new WeakHashMap<>();
        Object key = new Object();
        assertNull(map.put(key, "a"));
        assertTrue(map.containsKey(key));
        assertFalse(map.containsKey(new Object()));
        assertEquals("a", map.put(key, "b"));
        assertEquals("b", map.computeIfAbsent(key, it -> "c"));
        assertEquals("b", map.remove(key));
        assertTrue(map.isEmpty());
    }

    @Test
    public void neverGrowsByItself() {
        Map<Object, String> map = new WeakHashMap<>();
        map.put(new Object(), "a");
        assertTrue(map.size() <= 1);
        assertFalse(map.containsValue("b"));
        map.clear();
        assertEquals(0, map.size());
    }

    @Test
    public void constructorsCheckTheirArguments() {
        assertThrows(IllegalArgumentException.class, () -> new WeakHashMap<>(-1));
        assertThrows(IllegalArgumentException.class, () -> new WeakHashMap<>(1, 0f));
        assertThrows(NullPointerException.class, () -> new WeakHashMap<>(null));
    }
}
