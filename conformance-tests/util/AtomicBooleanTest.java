package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.Test;

public class AtomicBooleanTest {
    @Test
    public void startsWithTheDefault() {
        assertFalse(new AtomicBoolean().get());
    }

    @Test
    public void holdsWhatIsSet() {
        AtomicBoolean cell = new AtomicBoolean(true);
        cell.set(false);
        assertFalse(cell.get());
    }

    @Test
    public void accessModesAgreeOnOneThread() {
        AtomicBoolean cell = new AtomicBoolean(true);
        cell.lazySet(false);
        assertFalse(cell.getAcquire());
        cell.setPlain(true);
        assertTrue(cell.getOpaque());
    }

    @Test
    public void swapGivesTheOldValue() {
        AtomicBoolean cell = new AtomicBoolean(true);
        assertTrue(cell.getAndSet(false));
        assertFalse(cell.get());
    }

    @Test
    public void setsIfAsExpected() {
        AtomicBoolean cell = new AtomicBoolean(true);
        assertTrue(cell.compareAndSet(true, false));
        assertFalse(cell.get());
    }

    @Test
    public void keepsItsValueOtherwise() {
        AtomicBoolean cell = new AtomicBoolean(true);
        assertFalse(cell.compareAndSet(false, false));
        assertTrue(cell.get());
    }

    @Test
    public void exchangeGivesTheWitness() {
        AtomicBoolean cell = new AtomicBoolean(true);
        assertTrue(cell.compareAndExchange(true, false));
        assertFalse(cell.compareAndExchange(true, true));
    }

    @Test
    public void weakSetSaysWhetherItWorked() {
        AtomicBoolean cell = new AtomicBoolean(true);
        boolean worked = cell.weakCompareAndSetPlain(true, false);
        assertEquals(!worked, cell.get());
    }

    @Test
    public void textIsThatOfTheValue() {
        AtomicBoolean cell = new AtomicBoolean(true);
        assertEquals("true", cell.toString());
    }

    @Test
    public void equalityIsIdentity() {
        AtomicBoolean cell = new AtomicBoolean(true);
        assertNotEquals(cell, new AtomicBoolean(true));
    }
}
