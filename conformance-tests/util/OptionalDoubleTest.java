package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.NoSuchElementException;
import java.util.OptionalDouble;
import org.junit.Test;

public class OptionalDoubleTest {
    @Test
    public void holdsItsValue() {
        assertTrue(OptionalDouble.of(0.5).isPresent());
        assertEquals(0.5, OptionalDouble.of(0.5).getAsDouble(), 0);
    }

    @Test
    public void mayBeEmpty() {
        assertTrue(OptionalDouble.empty().isEmpty());
        assertThrows(NoSuchElementException.class, () -> OptionalDouble.empty().getAsDouble());
    }

    @Test
    public void fallsBackOnAValue() {
        assertEquals(0.5, OptionalDouble.of(0.5).orElse(2.0), 0);
        assertEquals(2.0, OptionalDouble.empty().orElse(2.0), 0);
    }

    @Test
    public void asksTheSupplierOnlyIfEmpty() {
        assertEquals(0.5, OptionalDouble.of(0.5).orElseGet(null), 0);
        assertEquals(2.0, OptionalDouble.empty().orElseGet(() -> 2.0), 0);
    }

    @Test
    public void throwsWhatItIsGiven() {
        assertThrows(IllegalStateException.class, () -> OptionalDouble.empty().orElseThrow(IllegalStateException::new));
        assertThrows(NoSuchElementException.class, () -> OptionalDouble.empty().orElseThrow());
    }

    @Test
    public void runsTheActionOnlyIfPresent() {
        int[] calls = {0};
        OptionalDouble.of(0.5).ifPresent(value -> calls[0]++);
        OptionalDouble.empty().ifPresent(value -> calls[0]++);
        assertEquals(1, calls[0]);
    }

    @Test
    public void runsTheOtherActionIfEmpty() {
        int[] calls = {0};
        OptionalDouble.empty().ifPresentOrElse(value -> calls[0]++, () -> calls[0]--);
        assertEquals(-1, calls[0]);
    }

    @Test
    public void equalityFollowsTheValue() {
        assertEquals(OptionalDouble.of(0.5), OptionalDouble.of(0.5));
        assertEquals(OptionalDouble.empty(), OptionalDouble.empty());
        assertNotEquals(OptionalDouble.of(0.5), OptionalDouble.empty());
    }

    @Test
    public void hashIsThatOfTheValue() {
        assertEquals(Double.hashCode(0.5), OptionalDouble.of(0.5).hashCode());
        assertEquals(0, OptionalDouble.empty().hashCode());
    }

    @Test
    public void textShowsTheValue() {
        assertTrue(OptionalDouble.of(0.5).toString().contains("0.5"));
    }
}
