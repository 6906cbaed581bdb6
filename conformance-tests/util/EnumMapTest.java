package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.junit.Test;

public class EnumMapTest {
    private enum Size { SMALL, MEDIUM, LARGE { } }

    private static EnumMap<Size, Integer> sample() {
        EnumMap<Size, Integer> map = new EnumMap<>(Size.class);
        map.put(Size.LARGE, 3);
        map.put(Size.SMALL, 1);
        return map;
    }

    @Test
    public void keepsTheOrderOfDeclaration() {
        Map<Size, Integer> map = sample();
        assertNull(map.put(Size.MEDIUM, null));
        assertEquals("{SMALL=1, MEDIUM=null, LARGE=3}", map.toString());
        assertEquals(Arrays.asList(1, null, 3), new ArrayList<>(map.values()));
    }

    @Test
    public void refusesToStoreANullKey() {
        Map<Size, Integer> map = sample();
        assertThrows(NullPointerException.class, () -> map.put(null, 1));
        assertNull(map.get(null));
        assertNull(map.remove("SMALL"));
    }

    @Test
    public void copiesAreEqual() {
        assertEquals(sample(), new EnumMap<>(sample()));
        assertEquals(sample(), new HashMap<>(sample()));
        assertEquals(Map.of(Size.SMALL, 1), new EnumMap<>(Map.of(Size.SMALL, 1)));
        assertThrows(IllegalArgumentException.class, () -> new EnumMap<>(new HashMap<Size, Integer>()));
    }

    @Test
    public void viewsWriteThrough() {
        Map<Size, Integer> map = sample();
        for (Map.Entry<Size, Integer> entry : map.entrySet()) {
            entry.setValue(entry.getValue() * 2);
        }
        assertTrue(map.values().removeIf(it -> it == 2));
        assertEquals(7, (int) map.merge(Size.LARGE, 1, Integer::sum));
        assertEquals(Map.of(Size.LARGE, 7), map);
    }
}
