package io;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

public class SerializationTest {
    private static Object copy(Object it) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(it);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Test
    public void copiesValues() throws Exception {
        assertEquals("a", copy("a"));
        assertEquals(1L, copy(1L));
        assertNull(copy(null));
    }

    @Test
    public void copiesAList() throws Exception {
        List<Integer> list = new ArrayList<>(List.of(1, 2));
        Object copy = copy(list);
        assertEquals(list, copy);
        assertNotSame(list, copy);
    }

    @Test
    public void copiesAMap() throws Exception {
        Map<String, Integer> map = new HashMap<>();
        map.put("a", 1);
        map.put("b", 2);
        assertEquals(map, copy(map));
    }

    @Test
    public void copiesASet() throws Exception {
        Set<String> set = new HashSet<>(List.of("a", "b"));
        assertEquals(set, copy(set));
    }

    @Test
    public void keepsWhatIsShared() throws Exception {
        int[] shared = {1};
        Object[] copy = (Object[]) copy(new Object[] {shared, shared});
        assertSame(copy[0], copy[1]);
        assertArrayEquals(shared, (int[]) copy[0]);
    }
}
