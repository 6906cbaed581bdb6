package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class ThreadLocalTest {
    private static final ThreadLocal<String> SHARED = new ThreadLocal<>();

    @Test
    public void holdsAValueUntilItIsRemoved() {
        assertNull(SHARED.get());
        SHARED.set("a");
        assertEquals("a", SHARED.get());
        SHARED.remove();
        assertNull(SHARED.get());
    }

    @Test
    public void asksTheSupplierOnceAfterEachRemoval() {
        int[] calls = {0};
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> ++calls[0]);
        assertEquals(0, calls[0]);
        assertEquals(1, (int) local.get());
        assertEquals(1, (int) local.get());
        local.remove();
        assertEquals(2, (int) local.get());
        local.set(null);
        assertNull(local.get());
        assertThrows(NullPointerException.class, () -> ThreadLocal.withInitial(null));
    }

    @Test
    public void usesAnOverriddenInitialValue() {
        ThreadLocal<StringBuilder> local = new InheritableThreadLocal<>() {
            @Override
            protected StringBuilder initialValue() {
                return new StringBuilder("a");
            }
        };
        local.get().append("b");
        assertEquals("ab", local.get().toString());
    }
}
