package counters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class CounterTest {
    private static void tick(Counter counter, int times) {
        for (int i = 0; i < times; i++) {
            counter.increment();
        }
    }

    @Test
    void testOkThroughTheInterface() {
        Counter up = new SaturatingCounter(5);
        Counter round = new WrappingCounter(5);
        tick(up, 4);
        tick(round, 4);
        assertEquals(up.value(), round.value(), "same count");
        up.reset();
        assertEquals(0, up.value());
        assertEquals(4, round.value());
        assertEquals(5, up.maximum());
    }

    @Test
    void testBadThroughTheInterface() { //~ contradicted
        Counter up = new SaturatingCounter(5);
        Counter round = new WrappingCounter(3);
        tick(up, 4);
        tick(round, 4);
        assertEquals(up.value(), round.value(), "same count");
        up.reset();
        assertEquals(0, up.value());
        assertEquals(4, round.value());
        assertEquals(5, up.maximum());
    }

    @Nested
    class AtTheMaximum {

        @Test
        void testOkSaturates() {
            SaturatingCounter counter = new SaturatingCounter(1);
            counter.increment();
            counter.increment();
            assertEquals(1, counter.value());
        }

        @Test
        void testBadSaturates() { //~ contradicted
            SaturatingCounter counter = new SaturatingCounter(1);
            counter.increment();
            counter.increment();
            assertEquals(2, counter.value());
        }

        @Test
        void testOkWraps() {
            WrappingCounter counter = new WrappingCounter(2);
            tick(counter, 2);
            counter.increment();
            assertEquals(0, counter.value());
            assertEquals(2, counter.maximum());
        }

        @Test
        void testBadWraps() { //~ contradicted
            WrappingCounter counter = new WrappingCounter(2);
            tick(counter, 2);
            counter.increment();
            assertEquals(2, counter.value());
            assertEquals(2, counter.maximum());
        }
    }

    @Test
    void testBadNegativeMaximumOutsidePrecondition() { //~ unproved
        Counter counter = new SaturatingCounter(-1);
        assertTrue(counter.value() <= counter.maximum());
    }
}
