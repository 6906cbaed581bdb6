package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.Test;

public class AtomicReferenceTest {
    @Test
    public void startsWithTheDefault() {
        assertNull(new AtomicReference<>().get());
    }

    @Test
    public void holdsWhatIsSet() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        cell.set("b");
        assertEquals("b", cell.get());
    }

    @Test
    public void accessModesAgreeOnOneThread() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        cell.lazySet("b");
        assertEquals("b", cell.getAcquire());
        cell.setPlain("a");
        assertEquals("a", cell.getOpaque());
    }

    @Test
    public void swapGivesTheOldValue() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertEquals("a", cell.getAndSet("b"));
        assertEquals("b", cell.get());
    }

    @Test
    public void setsIfAsExpected() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertTrue(cell.compareAndSet("a", "b"));
        assertEquals("b", cell.get());
    }

    @Test
    public void keepsItsValueOtherwise() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertFalse(cell.compareAndSet("b", "b"));
        assertEquals("a", cell.get());
    }

    @Test
    public void exchangeGivesTheWitness() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertEquals("a", cell.compareAndExchange("a", "b"));
        assertEquals("b", cell.compareAndExchange("a", "a"));
    }

    @Test
    public void weakSetSaysWhetherItWorked() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        boolean worked = cell.weakCompareAndSetPlain("a", "b");
        assertEquals(worked ? "b" : "a", cell.get());
    }

    @Test
    public void textIsThatOfTheValue() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertEquals("a", cell.toString());
    }

    @Test
    public void equalityIsIdentity() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertNotEquals(cell, new AtomicReference<>("a"));
    }

    @Test
    public void comparesByIdentity() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertFalse(cell.compareAndSet(new String("a"), "b"));
    }

    @Test
    public void appliesFunctions() {
        AtomicReference<String> cell = new AtomicReference<>("a");
        assertEquals("a", cell.getAndUpdate(text -> text + "b"));
        assertEquals("abc", cell.accumulateAndGet("c", String::concat));
    }
}
