import static org.junit.Assert.*;

import org.junit.Before;
import org.junit.Test;

/** A test with a timeout runs on another thread than its fixtures. */
public class OwnThreadTest {
    private final ThreadLocal<String> local = new ThreadLocal<>();

    @Before
    public void set() {
        local.set("a");
    }

    @Test
    public void sameThread() {
        assertEquals("a", local.get());
    }

    @Test(timeout = 90000)
    public void otherThread() {
        ThreadLocal<String> own = ThreadLocal.withInitial(() -> "b");
        assertEquals("b", own.get());
    }

    @Test(timeout = 90000)
    public void otherThreadWrong() { //~ unproved
        assertEquals("a", local.get());
    }
}
