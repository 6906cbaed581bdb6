package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.junit.Test;

/** Test code that library code runs. Each test fails on a JVM. */
public class CallbacksTest {
    static final Object[] SHARED = {null};

    static class Flag { static boolean isSet; }

    static class Setter { static { Flag.isSet = true; } }

    @Test
    public void toStringReadsNull() { //~ unproved|contradicted
        String.valueOf(new Object() { int[] none; public String toString() { return "" + none.length; } });
    }

    @Test
    public void hashCodeThrowsInsideToString() { //~ unproved|contradicted
        new Object() { int zero; public int hashCode() { return 1 / zero; } }.toString();
    }

    @Test
    public void hashCodeCountsInsideToString() { //~ unproved|contradicted
        int[] n = {0};
        new Object() { public int hashCode() { return ++n[0]; } }.toString();
        assertEquals(0, n[0]);
    }

    @Test
    public void callbackHandsOverAStaticArray() { //~ unproved|contradicted
        try { List.of("a").toArray(n -> SHARED); } catch (Throwable e) {}
        assertTrue(SHARED[0] == null);
    }

    @Test
    public void objectComesBackUnknown() { //~ unproved|contradicted
        class Cell { static int n; void bump() { n++; } }
        Cell c = new Cell();
        try { Objects.requireNonNull(c).bump(); } catch (Throwable e) {}
        assertEquals(0, Cell.n);
    }

    @Test
    public void lambdaComesBackUnknown() { //~ unproved|contradicted
        interface Action { void run(); }
        class Log { static int n; }
        Action a = () -> Log.n++;
        Log.n = 0;
        try { Objects.requireNonNull(a).run(); } catch (Throwable e) {}
        assertEquals(0, Log.n);
    }

    @Test
    public void classIsInitializedByName() { //~ unproved|contradicted
        Flag.isSet = false;
        try { Class.forName("language.CallbacksTest$Setter"); } catch (Throwable e) {}
        assertTrue(!Flag.isSet);
    }

    @Test
    public void exceptionConstructorCallsBack() { //~ unproved|contradicted
        class Quiet extends RuntimeException {
            static int n;
            public Throwable fillInStackTrace() { n++; return this; }
        }
        new Quiet();
        assertEquals(0, Quiet.n);
    }

    @Test
    public void causeIsAskedForItsText() { //~ unproved|contradicted
        new RuntimeException(new Error() {
            int zero;
            public String getMessage() { return "" + 1 / zero; }
        });
    }

    @Test
    public void recordCallsComponentEquals() { //~ unproved|contradicted
        record One(Object it) {}
        Object o = new Object() { int zero; public boolean equals(Object p) { return 1 / zero == 0; } };
        new One(o).equals(new One("a"));
    }

    @Test
    public void callbackThrowsInsideConcatenation() { //~ unproved|contradicted
        String s = "a" + new Object() { int zero; public int hashCode() { return 1 / zero; } };
    }

    @Test
    public void callbackCallsAnUnknownObject() { //~ unproved|contradicted
        class Log { static int n; void bump() { n++; } }
        Log log = new Log();
        Runnable r = () -> Objects.requireNonNull(log).bump();
        try { new Thread(r).run(); } catch (Throwable e) {}
        assertEquals(0, Log.n);
    }

    @Test
    public void callbackHandsOverAnOuterArray() { //~ unproved|contradicted
        class Up {
            Object[] a = {null};
            class In implements IntFunction<Object[]> { public Object[] apply(int n) { return a; } }
        }
        Up up = new Up();
        try { List.of("a").toArray(up.new In()); } catch (Throwable e) {}
        assertTrue(up.a[0] == null);
    }

    @Test
    public void callbackCastsBadly() { //~ unproved|contradicted
        new Object() { Object o = "a"; public int hashCode() { return (Integer) o; } }.toString();
    }

    @Test
    public void callbackInitializesAClass() { //~ unproved|contradicted
        class Log { static int n; }
        class A { static int x = ++Log.n; }
        Log.n = 0;
        new Object() { public int hashCode() { return A.x; } }.toString();
        assertEquals(0, Log.n);
    }

    @Test
    public void callbackConcatenates() { //~ unproved|contradicted
        class Log { static int n; public String toString() { return "" + ++n; } }
        Log.n = 0;
        new Object() {
            Log log = new Log();
            public int hashCode() { return "" + log == null ? 0 : 1; }
        }.toString();
        assertEquals(0, Log.n);
    }
}
