import static org.junit.Assert.*;

import java.util.function.Supplier;
import lib.*;
import org.junit.Test;

public class BaseTest {
    private static final int[] SHARED = {1};
    private final int[] own = {1};
    private int calls;

    @Test
    public void modelMethodOnExactType() {
        assertEquals(1, new Base().getRank());
        assertEquals(2, new Derived().getRank());
    }

    @Test
    public void modelMethodOnUnknownType() { //~ unproved
        assertEquals(1, Base.any().getRank());
    }

    @Test
    public void groupOfAnAlias() { //~ unproved
        Derived derived = new Derived();
        Base.any().stir();
        assertEquals(1, derived.extra);
    }

    @Test
    public void groupOfAnUnknownAlias() { //~ unproved
        Derived derived = Derived.some();
        Base.any().stir();
        assertEquals(1, derived.extra);
    }

    @Test
    public void groupOfAnotherObject() {
        Derived derived = new Derived();
        new Base().stir();
        assertEquals(1, derived.extra);
    }

    @Test
    public void suppliesAField() { //~ unproved
        Base.scribble(() -> own);
        assertEquals(1, own[0]);
    }

    @Test
    public void suppliesAStatic() { //~ unproved
        Base.scribble(() -> SHARED);
        assertEquals(1, SHARED[0]);
    }

    @Test
    public void suppliesAFieldOfTheOuterInstance() { //~ unproved
        Base.scribble(new Source());
        assertEquals(1, own[0]);
    }

    @Test
    public void callbackMakesALambda() { //~ unproved
        Odd.run(() -> {
            Runnable inner = () -> calls++;
            inner.run();
        });
        assertEquals(0, calls);
    }

    @Test
    public void callbackPrintsAnObject() { //~ unproved
        Object noisy = new Noisy();
        Odd.run(() -> {
            String text = "" + noisy;
        });
        assertEquals(0, calls);
    }

    @Test
    public void callbackPassesOnAnObject() { //~ unproved
        Object noisy = new Noisy();
        Odd.run(() -> Odd.hash(noisy));
        assertEquals(0, calls);
    }

    class Source implements Supplier<int[]> {
        @Override
        public int[] get() {
            return own;
        }
    }

    class Noisy {
        @Override
        public String toString() {
            calls++;
            return "";
        }

        @Override
        public int hashCode() {
            return calls++;
        }
    }
}
