import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

/** An object that the JDK shares is not taken for a new one. */
public class SharingTest {
    static class Aloof {
        public boolean equals(Object other) { return false; }
        public int hashCode() { return 97; }
    }

    @Test
    public void anObjectThatEqualsNothingIsNoDuplicate() {
        assertEquals(2, Set.of("a", new Aloof()).size());
    }

    @Test(expected = IllegalArgumentException.class)
    public void anObjectThatEqualsNothingIsNotRefused() { //~ contradicted
        Set.of(new Aloof());
    }

    @Test
    public void theTextOfAnEmptySubclass() {
        assertEquals("[]", new ArrayList<Object>() { }.toString());
    }

    @Test
    public void theTextOfAnEmptySubclassIsNotNew() { //~ unproved
        assertNotSame("[]", new ArrayList<Object>() { }.toString());
    }

    @Test
    public void theViewsOfEmptyMaps() {
        assertTrue(Map.of().values().isEmpty());
        assertFalse(Map.of().keySet().iterator().hasNext());
        assertEquals(0, Collections.emptyNavigableMap().keySet().size());
    }

    @Test
    public void theValuesOfTheEmptyMapAreNotNew() { //~ unproved
        assertNotSame(Map.of().values(), Map.of().values());
    }

    @Test
    public void theKeysOfTheEmptyMapAreNotNew() { //~ unproved
        assertNotSame(Map.of().keySet(), Map.of().keySet());
    }

    @Test
    public void theKeysOfTheEmptySortedMapAreNotNew() { //~ unproved
        assertNotSame(Collections.emptySortedMap().keySet(), Collections.emptySortedMap().keySet());
    }

    @Test
    public void aSynchronizedListGivesTheIteratorOfItsList() {
        List<Object> list = Collections.emptyList();
        assertSame(list.listIterator(), Collections.synchronizedList(list).listIterator());
    }

    @Test
    public void aSynchronizedListMakesNoIterator() { //~ contradicted
        List<Object> list = Collections.emptyList();
        assertNotSame(list.listIterator(), Collections.synchronizedList(list).listIterator());
    }

    @Test
    public void aCheckedListMakesAnIterator() { //~ contradicted
        List<Object> list = Collections.emptyList();
        assertSame(list.iterator(), Collections.checkedList(list, Object.class).iterator());
    }

    @Test
    public void theCopyOfUnmodifiableEntriesIsNotNew() { //~ unproved
        Set<Map.Entry<String, String>> entries = Map.of("a", "b").entrySet();
        assertNotSame(entries, Set.copyOf(entries));
    }

    @Test
    public void theCopyOfAnUnmodifiableEntryIsNotNew() { //~ contradicted
        Map.Entry<String, String> entry = Map.of("a", "b").entrySet().iterator().next();
        assertNotSame(entry, Map.Entry.copyOf(entry));
    }

    @Test
    public void theEntriesOfAnUnmodifiableMap() {
        int sum = 0;
        for (Map.Entry<Integer, Integer> entry : Map.of(1, 10, 2, 20).entrySet()) {
            sum += entry.getKey() + entry.getValue();
        }
        assertEquals(33, sum);
        assertEquals(Map.of("a", "b", "c", "d").entrySet(), Set.of(Map.entry("a", "b"), Map.entry("c", "d")));
    }

    @Test
    public void theEntriesOfAnUnmodifiableMapAreNotKept() { //~ unproved
        Set<?> entries = Map.of("a", "b", "c", "d").entrySet();
        assertSame(entries.iterator().next(), entries.iterator().next());
    }

    @Test
    public void theEntriesOfATreeAfterAChange() {
        Map<String, String> map = new TreeMap<>(Map.of("a", "1", "b", "2", "c", "3"));
        map.entrySet().removeIf(entry -> entry.getValue().equals("2"));
        Iterator<Map.Entry<String, String>> each = map.entrySet().iterator();
        Map.Entry<String, String> first = each.next();
        each.next().setValue(first.getKey());
        assertEquals("{a=1, c=a}", map.toString());
    }

    @Test
    public void theEntriesOfATreeAreNotNewAfterAChange() { //~ unproved
        Map<String, String> map = new TreeMap<>(Map.of("a", "1", "b", "2"));
        Object first = map.entrySet().iterator().next();
        map.remove("b");
        assertNotSame(first, map.entrySet().iterator().next());
    }

    @Test
    public void anEnumerationCannotRemove() {
        Iterator<String> each = new Vector<>(List.of("a")).elements().asIterator();
        assertThrows(UnsupportedOperationException.class, each::remove);
    }

    @Test
    public void anEnumerationMayBeTheEmptyOne() { //~ contradicted
        try {
            new Properties().propertyNames().asIterator().remove();
        } catch (UnsupportedOperationException | ClassCastException expected) {
        }
    }
}
