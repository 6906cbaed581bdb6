import static org.junit.Assert.*;

import java.util.*;
import org.junit.Test;

/** A collection calls only some methods of its elements, so the others may do anything. */
public class ElementsTest {
    static class Item implements Cloneable, Runnable {
        int rank;
        int[] parts = {1};

        Item(int rank) {
            this.rank = rank;
        }

        @Override
        public boolean equals(Object other) {
            return ((Item) other).rank == rank;
        }

        @Override
        public int hashCode() {
            return rank;
        }

        @Override
        public String toString() {
            return new StringBuilder("item").append(10 / rank).toString();
        }

        @Override
        public void run() {
            throw new IllegalStateException();
        }

        @Override
        public Item clone() throws CloneNotSupportedException {
            return (Item) super.clone();
        }
    }

    private int hashes;

    @Test
    public void storedAndFound() {
        Set<Item> items = new HashSet<>(new ArrayList<>(List.of(new Item(0), new Item(1))));
        assertTrue(items.contains(new Item(0)));
        assertFalse(items.contains(new Item(2)));
    }

    @Test
    public void equalsThrows() { //~ unproved|contradicted
        new ArrayList<>(List.of("a")).contains(new Item(1));
    }

    @Test
    public void equalsIsAskedEitherWayRound() { //~ unproved|contradicted
        Set.copyOf(List.of(new Item(1), "d"));
    }

    @Test
    public void aShorterListIsAskedFirst() { //~ unproved|contradicted
        assertFalse(Arrays.asList(new Item(1)).equals(List.of("a", "b")));
    }

    @Test
    public void theNullKeyIsAskedAbout() { //~ unproved|contradicted
        Set<Item> items = new HashSet<>();
        items.add(null);
        items.add(new Item(0));
    }

    @Test
    public void notEqualToItself() { //~ unproved
        Object odd = new Object() {
            @Override
            public boolean equals(Object other) {
                return false;
            }
        };
        assertTrue(Map.entry(odd, 1).equals(Map.entry(odd, 1)));
    }

    @Test
    public void aDuplicateIsPrinted() { //~ unproved|contradicted
        assertThrows(IllegalArgumentException.class, () -> Set.of(new Item(0), new Item(0)));
    }

    @Test
    public void printed() {
        assertEquals("[item10, item5]", new ArrayList<>(List.of(new Item(1), new Item(2))).toString());
    }

    @Test
    public void printingThrows() { //~ unproved|contradicted
        new ArrayList<>(List.of(new Item(0))).toString();
    }

    @Test
    public void hashingHasAnEffect() { //~ unproved
        new HashSet<Object>().add(new Object() {
            @Override
            public int hashCode() {
                return hashes++;
            }
        });
        assertEquals(0, hashes);
    }

    @Test
    public void cloned() throws Exception {
        Item item = new Item(3), copy = item.clone();
        copy.rank++;
        assertEquals(7, item.rank + copy.rank);
        assertSame(item.parts, copy.parts);
    }

    @Test
    public void aCloneIsShallow() throws Exception { //~ contradicted
        Item item = new Item(3);
        item.clone().parts[0] = 2;
        assertEquals(1, item.parts[0]);
    }

    @Test
    public void aNewStringMayJoinThePool() { //~ unproved
        String made = new String(new char[] {'q', 'z', 'q'});
        made.intern();
        assertNotSame("qzq", made);
    }
}
