import static org.junit.Assert.*;

import module java.base;
import org.junit.Test;

/** Java 21 to 25. */
public class PatternsTest {
    sealed interface Shape permits Dot, Line {}

    record Dot(int x, int y) implements Shape {}

    record Line(Dot from, Dot to) implements Shape {}

    record Holder(Object value) {}

    static int size(Shape shape) {
        return switch (shape) {
            case null -> -1;
            case Dot _ -> 0;
            case Line(Dot(int a, _), Dot(var b, _)) when a > b -> a - b;
            case Line(Dot(int a, _), Dot(var b, _)) -> b - a;
        };
    }

    static class Base {
        final int seen;

        Base(int value) {
            seen = value + early();
        }

        int early() {
            return 0;
        }
    }

    static class Checked extends Base {
        private final int own;

        Checked(int value) {
            if (value < 0) {
                throw new IllegalArgumentException();
            }
            own = 10;
            super(value * 2);
        }

        @Override
        int early() {
            return own;
        }
    }

    @Test
    public void guards() {
        assertEquals(3, size(new Line(new Dot(4, 0), new Dot(1, 0))));
        assertEquals(2, size(new Line(new Dot(1, 0), new Dot(3, 0))));
        assertEquals(-1, size(null));
    }

    @Test
    public void guardWrong() { //~ contradicted
        assertEquals(-3, size(new Line(new Dot(4, 0), new Dot(1, 0))));
    }

    @Test
    public void nullComponent() {
        assertTrue(new Holder(null) instanceof Holder(Object _));
        assertFalse(new Holder(null) instanceof Holder(String _));
    }

    @Test
    public void noCaseTakesANullComponent() { //~ contradicted
        size(new Line(null, null));
    }

    @Test
    public void beforeSuper() {
        assertEquals(14, new Checked(2).seen);
        assertThrows(IllegalArgumentException.class, () -> new Checked(-1));
    }

    @Test
    public void beforeSuperWrong() { //~ contradicted
        assertEquals(4, new Checked(2).seen);
    }

    @Test
    public void unnamedAndImported() {
        int count = 0;
        for (var _ : List.of(1, 2)) {
            count++;
        }
        BinaryOperator<Integer> constant = (_, _) -> 7;
        assertEquals(9, count + constant.apply(1, 2));
    }
}
