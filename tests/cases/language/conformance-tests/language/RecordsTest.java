package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Record classes. */
public class RecordsTest {
    record Point(int x, int y) {
        Point { if (x < 0) throw new IllegalArgumentException(); y *= 2; }
        Point() { this(1, 1); }
    }

    record Real(double value) {}

    record Pair<T>(T first, int... rest) {}

    @Test
    public void compactConstructorAssignsLast() {
        assertEquals(2, new Point().y());
    }

    @Test
    public void compactConstructorAssignsLastTwin() { //~ contradicted
        assertEquals(1, new Point().y());
    }

    @Test(expected = IllegalArgumentException.class)
    public void compactConstructorThrows() {
        new Point(-1, 0);
    }

    @Test
    public void compactConstructorThrowsTwin() { //~ contradicted
        new Point(-1, 0);
    }

    @Test
    public void equalsByComponents() {
        assertTrue(new Point(1, 2).equals(new Point(1, 2)));
    }

    @Test
    public void equalsByComponentsTwin() { //~ contradicted
        assertTrue(new Point(1, 2).equals(new Point(1, 3)));
    }

    @Test
    public void equalsTellsZerosApart() {
        assertTrue(!new Real(0.0).equals(new Real(-0.0)));
    }

    @Test
    public void equalsTellsZerosApartTwin() { //~ contradicted
        assertTrue(new Real(0.0).equals(new Real(-0.0)));
    }

    @Test
    public void equalsHoldsForNaN() {
        assertTrue(new Real(0.0 / 0).equals(new Real(0.0 / 0)));
    }

    @Test
    public void equalsHoldsForNaNTwin() { //~ contradicted
        assertTrue(!new Real(0.0 / 0).equals(new Real(0.0 / 0)));
    }

    @Test
    public void arrayComponentsCompareByIdentity() {
        assertTrue(!new Pair<>("a", 1).equals(new Pair<>("a", 1)));
    }

    @Test
    public void arrayComponentsCompareByIdentityTwin() { //~ contradicted
        assertTrue(new Pair<>("a", 1).equals(new Pair<>("a", 1)));
    }

    @Test
    public void equalsBypassesAccessors() {
        record Masked(int x) { public int x() { return 0; } }
        assertTrue(!new Masked(1).equals(new Masked(2)));
    }

    @Test
    public void equalsBypassesAccessorsTwin() { //~ contradicted
        record Masked(int x) { public int x() { return 0; } }
        assertTrue(new Masked(1).equals(new Masked(2)));
    }

    @Test
    public void genericAndVariadic() {
        assertEquals(2, new Pair<>("a", 1, 2).rest().length);
    }

    @Test
    public void genericAndVariadicTwin() { //~ contradicted
        assertEquals(1, new Pair<>("a", 1, 2).rest().length);
    }
}
