package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.Test;

public class LinkedHashSetTest {
    private static Set<String> sample() {
        Set<String> set = new LinkedHashSet<>();
        set.add("x");
        set.add("y");
        set.add("z");
        return set;
    }

    @Test
    public void keepsTheOrderOfInsertion() {
        Set<String> set = sample();
        set.add("x");
        set.add("a");
        assertEquals("[x, y, z, a]", set.toString());
    }

    @Test
    public void aRemovedElementComesBackLast() {
        Set<String> set = sample();
        set.remove("x");
        set.add("x");
        assertArrayEquals(new Object[] {"y", "z", "x"}, set.toArray());
    }

    @Test
    public void copiesKeepTheOrder() {
        assertEquals("[x, y, z]", new LinkedHashSet<>(sample()).clone().toString());
    }

    @Test
    public void anIteratorGoesOnAfterARemoval() {
        Iterator<String> each = sample().iterator();
        each.next();
        each.remove();
        assertThrows(IllegalStateException.class, each::remove);
        assertEquals("y", each.next());
    }

    @Test
    public void equalityIgnoresTheOrder() {
        assertEquals(sample(), Set.of("z", "y", "x"));
    }
}
