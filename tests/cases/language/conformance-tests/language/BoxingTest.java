package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Boxing, promotion and constant expressions. */
public class BoxingTest {
    static final String STATIC = "a";
    final String instance = "a";

    @Test
    public void smallBoxesAreShared() {
        Integer a = 127, b = 127;
        assertTrue(a == b);
    }

    @Test
    public void smallBoxesAreSharedTwin() { //~ contradicted
        Integer a = 127, b = 127;
        assertTrue(a != b);
    }

    @Test
    public void largeBoxesMayDiffer() { //~ unproved
        Integer a = 128, b = 128;
        assertTrue(a == b);
    }

    @Test(expected = NullPointerException.class)
    public void unboxingNull() {
        Integer i = null;
        int n = i;
    }

    @Test
    public void unboxingNullTwin() { //~ contradicted
        Integer i = null;
        int n = i;
    }

    @Test(expected = NullPointerException.class)
    public void conditionalUnboxes() {
        Integer i = null;
        boolean b = true;
        Integer j = b ? i : 0;
    }

    @Test
    public void conditionalUnboxesTwin() { //~ contradicted
        Integer i = null;
        boolean b = true;
        Integer j = b ? i : 0;
    }

    @Test
    public void conditionalWithNullBranch() {
        boolean b = false;
        int n = b ? null : 0;
    }

    @Test
    public void conditionalWithNullBranchTwin() { //~ contradicted
        boolean b = true;
        int n = b ? null : 0;
    }

    @Test
    public void conditionalPromotesBoxes() {
        Integer i = 1;
        Double d = 2.0;
        Object o = i > 0 ? i : d;
        assertTrue(o instanceof Double);
    }

    @Test
    public void conditionalPromotesBoxesTwin() { //~ contradicted
        Integer i = 1;
        Double d = 2.0;
        Object o = i > 0 ? i : d;
        assertTrue(o instanceof Integer);
    }

    @Test
    public void switchDoesNotPromoteForATarget() {
        int k = 0;
        Object o = switch (k) { case 0 -> 1; default -> 2.0; };
        assertTrue(o instanceof Integer);
    }

    @Test
    public void switchDoesNotPromoteForATargetTwin() { //~ contradicted
        int k = 0;
        Object o = switch (k) { case 0 -> 1; default -> 2.0; };
        assertTrue(o instanceof Double);
    }

    @Test
    public void standaloneSwitchPromotes() {
        int k = 0;
        var v = switch (k) { case 0 -> 1; default -> 2.0; };
        assertTrue(v / 2 == 0.5);
    }

    @Test
    public void standaloneSwitchPromotesTwin() { //~ contradicted
        int k = 0;
        var v = switch (k) { case 0 -> 1; default -> 2.0; };
        assertTrue(v / 2 == 0);
    }

    @Test(expected = ClassCastException.class)
    public void castUnboxesExactly() {
        Object o = 1;
        long n = (long) o;
    }

    @Test
    public void castUnboxesExactlyTwin() { //~ contradicted
        Object o = 1;
        long n = (long) o;
    }

    @Test
    public void boxIncrementNarrows() {
        Byte b = 127;
        b++;
        assertEquals(-128, (int) b);
    }

    @Test
    public void boxIncrementNarrowsTwin() { //~ contradicted
        Byte b = 127;
        b++;
        assertEquals(128, (int) b);
    }

    @Test
    public void bytesArePromoted() {
        byte b = 100;
        assertEquals(200, b + b);
    }

    @Test
    public void bytesArePromotedTwin() { //~ contradicted
        byte b = 100;
        assertEquals(-56, b + b);
    }

    @Test
    public void compoundAssignmentNarrows() {
        short s = 3;
        s *= 1.9;
        assertEquals(5, s);
    }

    @Test
    public void compoundAssignmentNarrowsTwin() { //~ contradicted
        short s = 3;
        s *= 1.9;
        assertEquals(3, s);
    }

    @Test
    public void constantStringsAreInterned() {
        final String a = "a";
        assertTrue(a + 1 == "a1");
    }

    @Test
    public void constantStringsAreInternedTwin() { //~ contradicted
        final String a = "a";
        assertTrue(a + 1 != "a1");
    }

    @Test
    public void computedStringsAreNew() {
        String a = "a";
        assertTrue(a + 1 != "a1");
    }

    @Test
    public void computedStringsAreNewTwin() { //~ contradicted
        String a = "a";
        assertTrue(a + 1 == "a1");
    }

    @Test
    public void fieldThroughThisIsNoConstant() {
        assertTrue(this.instance + "b" != "ab");
    }

    @Test
    public void fieldThroughThisIsNoConstantTwin() { //~ contradicted
        assertTrue(instance + "b" != "ab");
    }

    @Test
    public void staticThroughVariableIsNoConstant() {
        BoxingTest it = this;
        assertTrue(it.STATIC + "b" != "ab");
    }

    @Test
    public void staticThroughVariableIsNoConstantTwin() { //~ contradicted
        BoxingTest it = this;
        assertTrue(BoxingTest.STATIC + "b" != "ab");
    }

    @Test(expected = ArithmeticException.class)
    public void constantDivisionByZero() {
        int n = 1 / 0;
    }

    @Test
    public void constantDivisionByZeroTwin() { //~ contradicted
        int n = 1 / 0;
    }
}
