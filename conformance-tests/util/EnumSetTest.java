package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;

public class EnumSetTest {
    private enum Size { SMALL, MEDIUM, LARGE { } }

    @Test
    public void keepsTheOrderOfDeclaration() {
        Set<Size> set = EnumSet.of(Size.LARGE, Size.SMALL);
        assertTrue(set.add(Size.MEDIUM));
        assertFalse(set.add(Size.SMALL));
        assertEquals("[SMALL, MEDIUM, LARGE]", set.toString());
        assertEquals(EnumSet.allOf(Size.class), set);
    }

    @Test
    public void makesRangesAndComplements() {
        assertEquals(EnumSet.of(Size.SMALL, Size.MEDIUM), EnumSet.range(Size.SMALL, Size.MEDIUM));
        assertEquals(EnumSet.of(Size.LARGE), EnumSet.complementOf(EnumSet.of(Size.SMALL, Size.MEDIUM)));
        assertEquals(EnumSet.of(Size.SMALL), EnumSet.copyOf(List.of(Size.SMALL)));
        assertThrows(IllegalArgumentException.class, () -> EnumSet.range(Size.LARGE, Size.SMALL));
        assertThrows(IllegalArgumentException.class, () -> EnumSet.copyOf(new ArrayList<Size>()));
    }

    @Test
    public void refusesToStoreNull() {
        Set<Size> set = EnumSet.noneOf(Size.class);
        assertThrows(NullPointerException.class, () -> set.add(null));
        assertFalse(set.contains(null));
        assertFalse(set.remove("SMALL"));
    }

    @Test
    public void removesInBulk() {
        EnumSet<Size> set = EnumSet.allOf(Size.class);
        EnumSet<Size> copy = set.clone();
        assertTrue(set.removeIf(it -> it == Size.MEDIUM));
        assertTrue(set.retainAll(EnumSet.of(Size.LARGE)));
        assertEquals(List.of(Size.LARGE), new ArrayList<>(set));
        assertEquals(3, copy.size());
    }
}
