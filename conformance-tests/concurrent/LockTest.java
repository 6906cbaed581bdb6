package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.Test;

public class LockTest {
    @Test
    public void aLatchCountsDownToZero() throws InterruptedException {
        CountDownLatch latch = new CountDownLatch(1);
        assertFalse(latch.await(1, TimeUnit.MILLISECONDS));
        latch.countDown();
        latch.countDown();
        latch.await();
        assertEquals(0, latch.getCount());
        assertThrows(IllegalArgumentException.class, () -> new CountDownLatch(-1));
    }

    @Test
    public void aLockCountsItsHolds() {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        assertTrue(lock.tryLock());
        assertEquals(2, lock.getHoldCount());
        lock.unlock();
        lock.unlock();
        assertFalse(lock.isLocked());
        assertThrows(IllegalMonitorStateException.class, lock::unlock);
    }

    @Test
    public void aWriterMayReadButAReaderMayNotWrite() {
        ReentrantReadWriteLock both = new ReentrantReadWriteLock();
        Lock writing = both.writeLock();
        writing.lock();
        both.readLock().lock();
        writing.unlock();
        assertFalse(writing.tryLock());
        assertEquals(1, both.getReadHoldCount());
        both.readLock().unlock();
        assertTrue(writing.tryLock());
    }
}
