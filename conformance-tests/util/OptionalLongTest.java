package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.NoSuchElementException;
import java.util.OptionalLong;
import org.junit.Test;

public class OptionalLongTest {
    @Test
    public void holdsItsValue() {
        assertTrue(OptionalLong.of(4L).isPresent());
        assertEquals(4L, OptionalLong.of(4L).getAsLong());
    }

    @Test
    public void mayBeEmpty() {
        assertTrue(OptionalLong.empty().isEmpty());
        assertThrows(NoSuchElementException.class, () -> OptionalLong.empty().getAsLong());
    }

    @Test
    public void fallsBackOnAValue() {
        assertEquals(4L, OptionalLong.of(4L).orElse(5L));
        assertEquals(5L, OptionalLong.empty().orElse(5L));
    }

    @Test
    public void asksTheSupplierOnlyIfEmpty() {
        assertEquals(4L, OptionalLong.of(4L).orElseGet(null));
        assertEquals(5L, OptionalLong.empty().orElseGet(() -> 5L));
    }

    @Test
    public void throwsWhatItIsGiven() {
        assertThrows(IllegalStateException.class, () -> OptionalLong.empty().orElseThrow(IllegalStateException::new));
        assertThrows(NoSuchElementException.class, () -> OptionalLong.empty().orElseThrow());
    }

    @Test
    public void runsTheActionOnlyIfPresent() {
        int[] calls = {0};
        OptionalLong.of(4L).ifPresent(value -> calls[0]++);
        OptionalLong.empty().ifPresent(value -> calls[0]++);
        assertEquals(1, calls[0]);
    }

    @Test
    public void runsTheOtherActionIfEmpty() {
        int[] calls = {0};
        OptionalLong.empty().ifPresentOrElse(value -> calls[0]++, () -> calls[0]--);
        assertEquals(-1, calls[0]);
    }

    @Test
    public void equalityFollowsTheValue() {
        assertEquals(OptionalLong.of(4L), OptionalLong.of(4L));
        assertEquals(OptionalLong.empty(), OptionalLong.empty());
        assertNotEquals(OptionalLong.of(4L), OptionalLong.empty());
    }

    @Test
    public void hashIsThatOfTheValue() {
        assertEquals(4, OptionalLong.of(4L).hashCode());
        assertEquals(0, OptionalLong.empty().hashCode());
    }

    @Test
    public void textShowsTheValue() {
        assertTrue(OptionalLong.of(4L).toString().contains("4"));
    }
}
