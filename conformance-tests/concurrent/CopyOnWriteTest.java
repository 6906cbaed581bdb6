package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.junit.Test;

public class CopyOnWriteTest {
    @Test
    public void anIterationSeesNoChange() {
        List<Integer> list = new CopyOnWriteArrayList<>(List.of(1, 2));
        for (int item : list) {
            list.add(item * 10);
        }
        assertEquals(List.of(1, 2, 10, 20), list);
        assertThrows(UnsupportedOperationException.class, () -> list.iterator().remove());
    }

    @Test
    public void addsWhatIsAbsent() {
        CopyOnWriteArrayList<String> list = new CopyOnWriteArrayList<>(new String[] {"a"});
        assertFalse(list.addIfAbsent("a"));
        assertEquals(1, list.addAllAbsent(List.of("b", "a", "b")));
        assertEquals("[a, b]", list.toString());
        assertEquals(-1, list.indexOf("a", 1));
    }

    @Test
    public void changesInBulk() {
        List<Integer> list = new CopyOnWriteArrayList<>(List.of(3, 1, 2));
        list.sort(null);
        list.replaceAll(it -> it + 1);
        assertTrue(list.removeIf(it -> it == 3));
        assertEquals(list, List.of(2, 4));
        assertThrows(IndexOutOfBoundsException.class, () -> list.set(2, 0));
    }

    @Test
    public void aSetKeepsTheOrderOfInsertion() {
        Set<String> set = new CopyOnWriteArraySet<>(List.of("b", "a", "b"));
        assertFalse(set.add("a"));
        assertEquals("[b, a]", set.toString());
        assertEquals(set, Set.of("a", "b"));
        assertTrue(set.remove("b"));
    }
}
