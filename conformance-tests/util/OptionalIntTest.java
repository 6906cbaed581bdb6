package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.NoSuchElementException;
import java.util.OptionalInt;
import org.junit.Test;

public class OptionalIntTest {
    @Test
    public void holdsItsValue() {
        assertTrue(OptionalInt.of(4).isPresent());
        assertEquals(4, OptionalInt.of(4).getAsInt());
    }

    @Test
    public void mayBeEmpty() {
        assertTrue(OptionalInt.empty().isEmpty());
        assertThrows(NoSuchElementException.class, () -> OptionalInt.empty().getAsInt());
    }

    @Test
    public void fallsBackOnAValue() {
        assertEquals(4, OptionalInt.of(4).orElse(5));
        assertEquals(5, OptionalInt.empty().orElse(5));
    }

    @Test
    public void asksTheSupplierOnlyIfEmpty() {
        assertEquals(4, OptionalInt.of(4).orElseGet(null));
        assertEquals(5, OptionalInt.empty().orElseGet(() -> 5));
    }

    @Test
    public void throwsWhatItIsGiven() {
        assertThrows(IllegalStateException.class, () -> OptionalInt.empty().orElseThrow(IllegalStateException::new));
        assertThrows(NoSuchElementException.class, () -> OptionalInt.empty().orElseThrow());
    }

    @Test
    public void runsTheActionOnlyIfPresent() {
        int[] calls = {0};
        OptionalInt.of(4).ifPresent(value -> calls[0]++);
        OptionalInt.empty().ifPresent(value -> calls[0]++);
        assertEquals(1, calls[0]);
    }

    @Test
    public void runsTheOtherActionIfEmpty() {
        int[] calls = {0};
        OptionalInt.empty().ifPresentOrElse(value -> calls[0]++, () -> calls[0]--);
        assertEquals(-1, calls[0]);
    }

    @Test
    public void equalityFollowsTheValue() {
        assertEquals(OptionalInt.of(4), OptionalInt.of(4));
        assertEquals(OptionalInt.empty(), OptionalInt.empty());
        assertNotEquals(OptionalInt.of(4), OptionalInt.empty());
    }

    @Test
    public void hashIsThatOfTheValue() {
        assertEquals(4, OptionalInt.of(4).hashCode());
        assertEquals(0, OptionalInt.empty().hashCode());
    }

    @Test
    public void textShowsTheValue() {
        assertTrue(OptionalInt.of(4).toString().contains("4"));
    }
}
