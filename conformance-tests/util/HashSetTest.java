package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import org.junit.Test;

public class HashSetTest {
    private static final class Cell {
        final int row;

        Cell(int row) {
            this.row = row;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell && ((Cell) other).row == row;
        }

        @Override
        public int hashCode() {
            return row % 2;
        }
    }

    private static Set<String> sample() {
        Set<String> set = new HashSet<>();
        set.add("x");
        set.add("y");
        set.add("z");
        return set;
    }

    @Test
    public void constructorsCheckTheirArguments() {
        assertThrows(IllegalArgumentException.class, () -> new HashSet<>(-1));
        assertThrows(IllegalArgumentException.class, () -> new HashSet<>(1, 0f));
        assertThrows(NullPointerException.class, () -> new HashSet<>(null));
    }

    @Test
    public void holdsEachElementOnce() {
        Set<String> set = sample();
        assertFalse(set.add("x"));
        assertTrue(set.add(null));
        assertEquals(4, set.size());
    }

    @Test
    public void elementsMayHaveTheirOwnEquals() {
        Set<Cell> set = new HashSet<>();
        assertTrue(set.add(new Cell(2)));
        assertFalse(set.add(new Cell(2)));
        assertFalse(set.remove(new Cell(4)));
        assertTrue(set.remove(new Cell(2)));
    }

    @Test
    public void addAllIsUnion() {
        Set<String> set = sample();
        assertTrue(set.addAll(Set.of("w", "x")));
        assertEquals(Set.of("w", "x", "y", "z"), set);
    }

    @Test
    public void retainAllIsIntersection() {
        Set<String> set = sample();
        assertTrue(set.retainAll(Set.of("w", "x")));
        assertEquals("[x]", set.toString());
    }

    @Test
    public void removeAllIsDifference() {
        Set<String> set = sample();
        assertTrue(set.removeAll(Set.of("w", "x")));
        assertFalse(set.removeAll(Set.of("a", "b", "c")));
        assertTrue(sample().containsAll(set));
        assertFalse(set.containsAll(sample()));
    }

    @Test
    public void removeIfDropsTheMatches() {
        Set<String> set = sample();
        assertTrue(set.removeIf("y"::equals));
        assertEquals(Set.of("x", "z"), set);
    }

    @Test
    public void hashCodeIsASum() {
        assertEquals('x' + 'y' + 'z', sample().hashCode());
    }

    @Test
    public void aCloneIsApart() {
        HashSet<String> set = new HashSet<>(sample());
        Object clone = set.clone();
        set.clear();
        assertEquals(sample(), clone);
    }

    @Test
    public void anIteratorYieldsEachElement() {
        Set<String> left = sample();
        for (String item : sample()) {
            assertTrue(left.remove(item));
        }
        assertTrue(left.isEmpty());
    }

    @Test
    public void iteratorsFailFast() {
        Set<String> set = sample();
        Iterator<String> each = set.iterator();
        set.add("w");
        assertThrows(ConcurrentModificationException.class, each::next);
        assertThrows(NoSuchElementException.class, new HashSet<>().iterator()::next);
    }

    @Test
    public void toArrayHoldsTheElements() {
        String[] all = sample().toArray(new String[0]);
        assertEquals(3, all.length);
        assertTrue(sample().contains(all[1]));
    }
}
