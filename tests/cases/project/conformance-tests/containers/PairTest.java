package containers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PairTest {
    private Pair<String, Integer> pair;

    @BeforeEach
    void create() {
        pair = new Pair<>("one", 1);
    }

    @Test
    void testOkSwapIsACopy() {
        Pair<Integer, String> swapped = pair.swap();
        pair.replaceSecond(2);
        int first = swapped.first();
        assertEquals(1, first, "taken before the change");
        assertEquals("one", swapped.second());
    }

    @Test
    void testBadSwapIsACopy() { //~ contradicted
        Pair<Integer, String> swapped = pair.swap();
        pair.replaceSecond(2);
        int first = swapped.first();
        assertEquals(2, first, "taken before the change");
        assertEquals("one", swapped.second());
    }

    @Test
    void testOkSharedArrayComponent() {
        int[] cell = {1};
        Pair<int[], int[]> both = new Pair<>(cell, new int[] {1});
        both.first()[0] = 2;
        assertEquals(1, both.second()[0]);
    }

    @Test
    void testBadSharedArrayComponent() { //~ contradicted
        int[] cell = {1};
        Pair<int[], int[]> both = new Pair<>(cell, cell);
        both.first()[0] = 2;
        assertEquals(1, both.second()[0]);
    }

    @Nested
    class WithoutSecond {

        @BeforeEach
        void clear() {
            pair.replaceSecond(null);
        }

        @Test
        void testOkUnboxMissingSecond() {
            Integer previous = pair.replaceSecond(5);
            assertEquals(5, (int) pair.second());
        }

        @Test
        void testBadUnboxMissingSecond() { //~ contradicted
            int previous = pair.replaceSecond(5);
            assertEquals(5, (int) pair.second());
        }

        @Test
        void testOkSwapNeedsSecond() {
            assertThrows(IllegalStateException.class, () -> pair.swap(), "no second");
            assertNull(pair.second());
        }
    }
}
