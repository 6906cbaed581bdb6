package lang;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ThreadTest {
    @Test
    public void theCurrentOneHasANameAndAPriority() throws Exception {
        assertNotNull(Thread.currentThread().getName());
        assertTrue(Thread.currentThread().getPriority() <= Thread.MAX_PRIORITY);
    }

    @Test
    public void askingClearsAnInterrupt() throws Exception {
        Thread.currentThread().interrupt();
        assertTrue(Thread.currentThread().isInterrupted());
        assertTrue(Thread.interrupted());
        assertFalse(Thread.interrupted());
    }

    @Test
    public void anInterruptEndsASleep() throws Exception {
        Thread.sleep(1);
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> Thread.sleep(1));
        assertFalse(Thread.interrupted());
    }

    @Test
    public void aSleepIsNotNegative() throws Exception {
        assertThrows(IllegalArgumentException.class, () -> Thread.sleep(-1));
    }
}
