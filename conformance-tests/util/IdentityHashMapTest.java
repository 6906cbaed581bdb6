package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

public class IdentityHashMapTest {
    @Test
    public void tellsEqualKeysApart() {
        Map<String, Integer> map = new IdentityHashMap<>();
        String one = new String("a");
        String other = new String("a");
        map.put(one, 1);
        map.put(other, 2);
        map.put(null, 3);
        assertEquals(3, map.size());
        assertEquals(1, (int) map.get(one));
        assertFalse(map.containsKey("a"));
        assertEquals(2, (int) map.remove(other));
        assertTrue(map.keySet().contains(null));
    }

    @Test
    public void comparesValuesByIdentity() {
        IdentityHashMap<String, String> map = new IdentityHashMap<>();
        map.put("k", "a");
        assertTrue(map.containsValue("a"));
        assertFalse(map.containsValue(new String("a")));
        assertEquals(map, map.clone());
        assertEquals("{k=a}", map.toString());
    }

    @Test
    public void backsASetOfIdentities() {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<String> list = new ArrayList<>();
        assertTrue(seen.add(list));
        assertTrue(seen.add(new ArrayList<>()));
        assertFalse(seen.add(list));
        int count = 0;
        for (Iterator<Object> each = seen.iterator(); each.hasNext(); count++) {
            each.next();
        }
        assertEquals(2, count);
    }
}
