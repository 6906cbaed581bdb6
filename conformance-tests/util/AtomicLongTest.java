package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.Test;

public class AtomicLongTest {
    @Test
    public void startsWithTheDefault() {
        assertEquals(0L, new AtomicLong().get());
    }

    @Test
    public void holdsWhatIsSet() {
        AtomicLong cell = new AtomicLong(4L);
        cell.set(5L);
        assertEquals(5L, cell.get());
    }

    @Test
    public void accessModesAgreeOnOneThread() {
        AtomicLong cell = new AtomicLong(4L);
        cell.lazySet(5L);
        assertEquals(5L, cell.getAcquire());
        cell.setPlain(4L);
        assertEquals(4L, cell.getOpaque());
    }

    @Test
    public void swapGivesTheOldValue() {
        AtomicLong cell = new AtomicLong(4L);
        assertEquals(4L, cell.getAndSet(5L));
        assertEquals(5L, cell.get());
    }

    @Test
    public void setsIfAsExpected() {
        AtomicLong cell = new AtomicLong(4L);
        assertTrue(cell.compareAndSet(4L, 5L));
        assertEquals(5L, cell.get());
    }

    @Test
    public void keepsItsValueOtherwise() {
        AtomicLong cell = new AtomicLong(4L);
        assertFalse(cell.compareAndSet(5L, 5L));
        assertEquals(4L, cell.get());
    }

    @Test
    public void exchangeGivesTheWitness() {
        AtomicLong cell = new AtomicLong(4L);
        assertEquals(4L, cell.compareAndExchange(4L, 5L));
        assertEquals(5L, cell.compareAndExchange(4L, 4L));
    }

    @Test
    public void weakSetSaysWhetherItWorked() {
        AtomicLong cell = new AtomicLong(4L);
        boolean worked = cell.weakCompareAndSetPlain(4L, 5L);
        assertEquals(worked ? 5L : 4L, cell.get());
    }

    @Test
    public void textIsThatOfTheValue() {
        AtomicLong cell = new AtomicLong(4L);
        assertEquals("4", cell.toString());
    }

    @Test
    public void equalityIsIdentity() {
        AtomicLong cell = new AtomicLong(4L);
        assertNotEquals(cell, new AtomicLong(4L));
    }

    @Test
    public void arithmeticWraps() {
        AtomicLong cell = new AtomicLong(Long.MAX_VALUE);
        assertEquals(Long.MIN_VALUE, cell.incrementAndGet());
        assertEquals(Long.MIN_VALUE, cell.getAndAdd(-2));
        assertEquals(Long.MAX_VALUE - 2, cell.decrementAndGet());
    }

    @Test
    public void appliesFunctions() {
        AtomicLong cell = new AtomicLong(4L);
        assertEquals(8, cell.updateAndGet(x -> x * 2));
        assertEquals(8, cell.getAndAccumulate(3, (x, y) -> x - y));
        assertEquals(5.0, cell.doubleValue(), 0);
    }

    @Test
    public void narrowsLikeACast() {
        assertEquals(1, new AtomicLong(257).byteValue());
    }
}
