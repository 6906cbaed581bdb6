package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Set;
import java.util.Vector;
import org.junit.Test;

public class SetTest {
    @Test
    public void ofHoldsItsArguments() {
        assertTrue(Set.of(1, 2, 3).contains(2));
        assertEquals(2, Set.of(new String[] {"a", "b"}).size());
        assertFalse(Set.of().iterator().hasNext());
    }

    @Test
    public void ofRefusesNullsAndDuplicates() {
        assertThrows(NullPointerException.class, () -> Set.of("a", null));
        assertThrows(IllegalArgumentException.class, () -> Set.of("a", "a"));
    }

    @Test
    public void ofIsUnmodifiable() {
        assertThrows(UnsupportedOperationException.class, () -> Set.of(1).remove(2));
        assertThrows(UnsupportedOperationException.class, Set.of(1).iterator()::remove);
    }

    @Test
    public void copyOfDropsDuplicates() {
        Vector<String> all = new Vector<>();
        all.add("a");
        all.add("a");
        assertEquals("[a]", Set.copyOf(all).toString());
    }

    @Test
    public void equalityIgnoresTheOrder() {
        assertEquals(Set.of(1, 2), Set.of(2, 1));
        assertEquals(3, Set.of(1, 2).hashCode());
    }
}
