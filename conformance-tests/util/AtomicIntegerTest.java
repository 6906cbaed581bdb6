package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.Test;

public class AtomicIntegerTest {
    @Test
    public void startsWithTheDefault() {
        assertEquals(0, new AtomicInteger().get());
    }

    @Test
    public void holdsWhatIsSet() {
        AtomicInteger cell = new AtomicInteger(4);
        cell.set(5);
        assertEquals(5, cell.get());
    }

    @Test
    public void accessModesAgreeOnOneThread() {
        AtomicInteger cell = new AtomicInteger(4);
        cell.lazySet(5);
        assertEquals(5, cell.getAcquire());
        cell.setPlain(4);
        assertEquals(4, cell.getOpaque());
    }

    @Test
    public void swapGivesTheOldValue() {
        AtomicInteger cell = new AtomicInteger(4);
        assertEquals(4, cell.getAndSet(5));
        assertEquals(5, cell.get());
    }

    @Test
    public void setsIfAsExpected() {
        AtomicInteger cell = new AtomicInteger(4);
        assertTrue(cell.compareAndSet(4, 5));
        assertEquals(5, cell.get());
    }

    @Test
    public void keepsItsValueOtherwise() {
        AtomicInteger cell = new AtomicInteger(4);
        assertFalse(cell.compareAndSet(5, 5));
        assertEquals(4, cell.get());
    }

    @Test
    public void exchangeGivesTheWitness() {
        AtomicInteger cell = new AtomicInteger(4);
        assertEquals(4, cell.compareAndExchange(4, 5));
        assertEquals(5, cell.compareAndExchange(4, 4));
    }

    @Test
    public void weakSetSaysWhetherItWorked() {
        AtomicInteger cell = new AtomicInteger(4);
        boolean worked = cell.weakCompareAndSetPlain(4, 5);
        assertEquals(worked ? 5 : 4, cell.get());
    }

    @Test
    public void textIsThatOfTheValue() {
        AtomicInteger cell = new AtomicInteger(4);
        assertEquals("4", cell.toString());
    }

    @Test
    public void equalityIsIdentity() {
        AtomicInteger cell = new AtomicInteger(4);
        assertNotEquals(cell, new AtomicInteger(4));
    }

    @Test
    public void arithmeticWraps() {
        AtomicInteger cell = new AtomicInteger(Integer.MAX_VALUE);
        assertEquals(Integer.MIN_VALUE, cell.incrementAndGet());
        assertEquals(Integer.MIN_VALUE, cell.getAndAdd(-2));
        assertEquals(Integer.MAX_VALUE - 2, cell.decrementAndGet());
    }

    @Test
    public void appliesFunctions() {
        AtomicInteger cell = new AtomicInteger(4);
        assertEquals(8, cell.updateAndGet(x -> x * 2));
        assertEquals(8, cell.getAndAccumulate(3, (x, y) -> x - y));
        assertEquals(5.0, cell.doubleValue(), 0);
    }

    @Test
    public void narrowsLikeACast() {
        assertEquals(1, new AtomicInteger(257).byteValue());
    }
}
