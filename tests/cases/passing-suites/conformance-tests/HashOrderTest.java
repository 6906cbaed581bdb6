import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

/** One order stands for all only where the order cannot matter. Each twin passes in the order of insertion. */
public class HashOrderTest {
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> other = new HashMap<>();
    private String last;

    public HashOrderTest() {
        for (String name : new String[] {"h", "g", "f", "e", "d", "c", "b", "a"}) {
            names.put(name, name + name);
        }
    }

    @Test
    public void inverting() {
        for (Map.Entry<String, String> entry : names.entrySet()) {
            if (!entry.getKey().equals("b")) {
                other.put(entry.getValue(), entry.getKey());
            }
        }
        assertEquals("c", other.get("cc"));
        assertEquals(7, other.size());
    }

    @Test
    public void checkingEach() {
        Set<Integer> codes = new HashSet<>();
        for (String name : new HashSet<>(List.of("a", "b", "c"))) {
            assertEquals(name + name, names.get(name));
            codes.add((int) name.charAt(0));
        }
        assertTrue(codes.contains(98));
    }

    @Test
    public void theSameKeyTwice() { //~ unproved|limit
        for (String name : names.keySet()) {
            other.put("last", name);
        }
        assertEquals("a", other.get("last"));
    }

    @Test
    public void theSameKeyAfterNull() { //~ unproved|limit
        for (String name : names.keySet()) {
            other.put("last", name.equals("a") ? name : null);
        }
        assertEquals("a", other.get("last"));
    }

    @Test
    public void readingTheTable() { //~ unproved|limit
        Set<String> view = other.keySet();
        for (String name : names.keySet()) {
            other.put(name, view.isEmpty() ? "first" : "later");
        }
        assertEquals("first", other.get("h"));
    }

    @Test
    public void writingAField() { //~ unproved|limit
        for (String name : names.keySet()) {
            last = name;
        }
        assertEquals("a", last);
    }

    @Test
    public void writingAVariable() { //~ unproved|limit
        String seen = null;
        for (String name : names.keySet()) {
            seen = name;
        }
        assertEquals("a", seen);
    }

    @Test
    public void leavingEarly() { //~ unproved|limit
        for (String name : names.keySet()) {
            other.put(name, name);
            break;
        }
        assertEquals("h", other.get("h"));
    }

    @Test
    public void addingToTheSameTable() { //~ contradicted|unproved|limit
        for (String name : names.keySet()) {
            names.put(name + name, name);
        }
    }

    @Test
    public void theIteratorIsUsedUp() { //~ contradicted
        Iterator<String> each = names.keySet().iterator();
        Iterable<String> once = () -> each;
        for (String name : once) {
            assertNotNull(name);
        }
        each.next();
    }

    @Test
    public void aTableWithAnOrder() { //~ unproved|limit
        Set<String> seen = new LinkedHashSet<>();
        for (String name : names.keySet()) {
            seen.add(name);
        }
        assertEquals("h", seen.iterator().next());
    }
}
