import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

public class KeysTest {
    /** Has an order, and the {@code equals} of {@code Object}. */
    static class Job implements Comparable<Job> {
        int rank;

        Job(int rank) { this.rank = rank; }

        public int compareTo(Job other) { return rank < other.rank ? -1 : rank > other.rank ? 1 : 0; }
    }

    static class UrgentJob extends Job {
        UrgentJob(int rank) { super(rank); }
    }

    static class Key {
        final int hash;
        int value;

        Key(int hash, int value) {
            this.hash = hash;
            this.value = value;
        }

        public int hashCode() { return hash; }

        public boolean equals(Object other) { return other instanceof Key && ((Key) other).value == value; }
    }

    static class OrderedKey extends Key implements Comparable<OrderedKey> {
        OrderedKey(int hash, int value) { super(hash, value); }

        public int compareTo(OrderedKey other) { return value < other.value ? -1 : value > other.value ? 1 : 0; }
    }

    @Test
    public void tiesLeaveAQueueInOrder() { //~ unproved
        Job second = new Job(1);
        Queue<Job> queue = new PriorityQueue<>(List.of(new Job(1), second, new Job(1)));
        queue.poll();
        assertSame(second, queue.poll());
    }

    @Test
    public void ranksLeaveAQueueInOrder() {
        Job second = new Job(2);
        Queue<Job> queue = new PriorityQueue<>(List.of(new Job(3), second, new Job(1)));
        queue.poll();
        assertSame(second, queue.poll());
    }

    @Test(expected = ClassCastException.class)
    public void aSubclassCannotBeSorted() { //~ contradicted
        Collections.sort(new ArrayList<>(List.of(new Job(2), new UrgentJob(1))));
    }

    @Test
    public void aSubclassIsSorted() {
        List<Job> all = new ArrayList<>(List.of(new Job(2), new UrgentJob(1)));
        Collections.sort(all);
        assertEquals(1, all.get(0).rank);
    }

    private static Key[] fill(Set<Key> set, int hashStep) {
        Key[] keys = new Key[12];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = new OrderedKey(i * hashStep, i);
            set.add(keys[i]);
        }
        return keys;
    }

    @Test
    public void aChangedKeyIsFoundInATree() { //~ unproved
        Set<Key> set = new HashSet<>(64);
        Key[] keys = fill(set, 0);
        keys[0].value = 100;
        assertTrue(set.contains(keys[0]));
    }

    @Test
    public void aChangedKeyIsFoundInASmallTree() { //~ unproved
        Set<Key> set = new HashSet<>(64);
        Key[] keys = fill(set, 0);
        for (int i = 7; i < keys.length; i++) set.remove(keys[i]);
        keys[0].value = 100;
        assertTrue(set.contains(keys[0]));
    }

    @Test
    public void aChangedKeyIsFoundByItsHash() {
        Set<Key> set = new HashSet<>(64);
        Key[] keys = fill(set, 1);
        keys[0].value = 100;
        assertTrue(set.contains(keys[0]));
    }

    /** Two colliding keys, of which the second changes once it is stored. */
    private static Map<Key, String> pair(Map<Key, String> map, int newValue) {
        Key second = new Key(0, 2);
        map.put(new Key(0, 1), "first");
        map.put(second, "second");
        second.value = newValue;
        return map;
    }

    private static boolean iteratorKeepsTheFirst(int newValue) {
        Key first = new Key(0, 1);
        Key second = new Key(0, 2);
        Set<Key> set = new LinkedHashSet<>(Arrays.asList(first, second));
        second.value = newValue;
        Iterator<Key> each = set.iterator();
        each.next();
        each.next();
        each.remove();
        return set.iterator().next() == first;
    }

    @Test
    public void anIteratorRemovesAnEqualKey() { //~ unproved
        assertTrue(iteratorKeepsTheFirst(1));
    }

    @Test
    public void anIteratorRemovesADistinctKey() {
        assertTrue(iteratorKeepsTheFirst(3));
    }

    @Test
    public void aViewRemovesAnEqualKey() { //~ unproved
        Map<Key, String> map = pair(new HashMap<>(), 1);
        map.values().remove("second");
        assertTrue(map.containsValue("first"));
    }

    @Test
    public void aViewRemovesADistinctKey() {
        Map<Key, String> map = pair(new HashMap<>(), 3);
        map.values().remove("second");
        assertTrue(map.containsValue("first"));
    }

    @Test
    public void aFilterRemovesAnEqualKey() { //~ unproved
        Map<Key, String> map = pair(new HashMap<>(), 1);
        map.values().removeIf(it -> it.equals("second"));
        assertTrue(map.containsValue("first"));
    }

    @Test
    public void aFilterRemovesADistinctKey() {
        Map<Key, String> map = pair(new HashMap<>(), 3);
        map.values().removeIf(it -> it.equals("second"));
        assertTrue(map.containsValue("first"));
    }
}
