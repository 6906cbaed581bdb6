package concurrent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.junit.Test;

public class AtomicArrayTest {
    @Test
    public void updatesOneCell() {
        AtomicIntegerArray array = new AtomicIntegerArray(2);
        assertEquals(1, array.incrementAndGet(1));
        assertFalse(array.compareAndSet(0, 1, 5));
        assertEquals(3, array.accumulateAndGet(1, 3, Math::max));
        assertEquals("[0, 3]", array.toString());
        assertThrows(IndexOutOfBoundsException.class, () -> array.get(2));
    }

    @Test
    public void copiesItsSource() {
        long[] source = {Long.MAX_VALUE};
        AtomicLongArray array = new AtomicLongArray(source);
        assertEquals(Long.MIN_VALUE, array.addAndGet(0, 1));
        assertEquals(Long.MAX_VALUE, source[0]);
    }

    @Test
    public void comparesReferencesByIdentity() {
        AtomicReferenceArray<String> array = new AtomicReferenceArray<>(1);
        assertNull(array.getAndSet(0, "a"));
        assertFalse(array.compareAndSet(0, new String("a"), "b"));
        assertEquals("a", array.get(0));
    }

    @Test
    public void anAdderSums() {
        LongAdder adder = new LongAdder();
        adder.add(5);
        adder.decrement();
        assertEquals(4, adder.intValue());
        assertEquals(4, adder.sumThenReset());
        assertEquals("0", adder.toString());
    }
}
