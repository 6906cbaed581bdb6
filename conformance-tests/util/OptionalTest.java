package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.NoSuchElementException;
import java.util.Optional;
import org.junit.Test;

public class OptionalTest {
    @Test
    public void holdsItsValue() {
        assertTrue(Optional.of("a").isPresent());
        assertEquals("a", Optional.of("a").get());
    }

    @Test
    public void mayBeEmpty() {
        assertTrue(Optional.empty().isEmpty());
        assertThrows(NoSuchElementException.class, () -> Optional.empty().get());
    }

    @Test
    public void fallsBackOnAValue() {
        assertEquals("a", Optional.of("a").orElse("b"));
        assertEquals("b", Optional.empty().orElse("b"));
    }

    @Test
    public void asksTheSupplierOnlyIfEmpty() {
        assertEquals("a", Optional.of("a").orElseGet(null));
        assertEquals("b", Optional.empty().orElseGet(() -> "b"));
    }

    @Test
    public void throwsWhatItIsGiven() {
        assertThrows(IllegalStateException.class, () -> Optional.empty().orElseThrow(IllegalStateException::new));
        assertThrows(NoSuchElementException.class, () -> Optional.empty().orElseThrow());
    }

    @Test
    public void runsTheActionOnlyIfPresent() {
        int[] calls = {0};
        Optional.of("a").ifPresent(value -> calls[0]++);
        Optional.empty().ifPresent(value -> calls[0]++);
        assertEquals(1, calls[0]);
    }

    @Test
    public void runsTheOtherActionIfEmpty() {
        int[] calls = {0};
        Optional.empty().ifPresentOrElse(value -> calls[0]++, () -> calls[0]--);
        assertEquals(-1, calls[0]);
    }

    @Test
    public void equalityFollowsTheValue() {
        assertEquals(Optional.of("a"), Optional.of("a"));
        assertEquals(Optional.empty(), Optional.empty());
        assertNotEquals(Optional.of("a"), Optional.empty());
    }

    @Test
    public void hashIsThatOfTheValue() {
        assertEquals("a".hashCode(), Optional.of("a").hashCode());
        assertEquals(0, Optional.empty().hashCode());
    }

    @Test
    public void textShowsTheValue() {
        assertTrue(Optional.of("a").toString().contains("a"));
    }

    @Test
    public void nullIsNoValue() {
        assertThrows(NullPointerException.class, () -> Optional.of(null));
        assertFalse(Optional.ofNullable(null).isPresent());
    }

    @Test
    public void mapsAndFilters() {
        assertEquals(Optional.of(2), Optional.of("ab").map(String::length).filter(n -> n > 1));
        assertTrue(Optional.of("ab").map(text -> null).isEmpty());
        assertEquals("b", Optional.of("a").flatMap(text -> Optional.empty()).or(() -> Optional.of("b")).get());
    }
}
