import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class CallbackTest {
    private int calls;

    static class Key {
        int id;

        @Override
        public int hashCode() {
            return id;
        }
    }

    static class Counted {
        int calls;

        @Override
        public int hashCode() {
            return ++calls;
        }
    }

    @Test
    public void harmless() {
        Odd.run(() -> { });
        assertEquals(0, calls);
    }

    @Test
    public void writesAField() { //~ unproved
        Odd.run(() -> calls++);
        assertEquals(0, calls);
    }

    @Test
    public void writesAnArray() { //~ unproved
        int[] a = {0};
        Odd.run(() -> a[0]++);
        assertEquals(0, a[0]);
    }

    @Test
    public void writesThroughALambda() { //~ unproved
        Runnable inner = () -> calls++;
        Odd.run(() -> inner.run());
        assertEquals(0, calls);
    }

    @Test
    public void writesThroughAMethodReference() { //~ unproved
        Odd.run(this::bump);
        assertEquals(0, calls);
    }

    @Test
    public void runsLater() { //~ unproved
        Odd.keep((Runnable) () -> calls++);
        calls = 0;
        Odd.later();
        assertEquals(0, calls);
    }

    @Test
    public void asserts() { //~ unproved
        Odd.run(() -> fail());
    }

    @Test
    public void dividesByZero() { //~ unproved
        Odd.run(() -> calls = 1 / calls);
    }

    @Test
    public void dereferencesNull() { //~ unproved
        int[] a = null;
        Odd.run(() -> a[0]++);
    }

    @Test
    public void callsAPureMethodThatThrows() { //~ unproved
        Odd.run(() -> Integer.parseInt("x"));
    }

    @Test
    public void breaksAPrecondition() { //~ unproved
        Odd.run(() -> Odd.positive(0));
    }

    @Test
    public void initialisesAClass() { //~ unproved
        Odd.run(() -> calls = Lazy.value);
        assertEquals(0, initialised);
    }

    @Test
    public void hashCodeWrites() { //~ unproved
        Counted key = new Counted();
        Odd.hash(key);
        assertEquals(0, key.calls);
    }

    @Test
    public void hashCodeFollowsFields() { //~ contradicted|unproved
        Key key = new Key();
        int before = Odd.sameHash(key);
        key.id = 1;
        assertEquals(before, Odd.sameHash(key));
    }

    private void bump() {
        calls++;
    }

    private static int initialised;

    static class Lazy {
        static int value = ++initialised;
    }
}
