package language;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Enum classes. */
public class EnumsTest {
    enum Op {
        ADD(1) { int apply(int x) { return x + n; } }, MUL(3) { int apply(int x) { return x * n; } };
        final int n;
        Op(int n) { this.n = n; }
        abstract int apply(int x);
    }

    @Test
    public void constantBodies() {
        assertEquals(9, Op.MUL.apply(Op.ADD.apply(2)));
    }

    @Test
    public void constantBodiesTwin() { //~ contradicted
        assertEquals(7, Op.MUL.apply(Op.ADD.apply(2)));
    }

    @Test
    public void nameAndOrdinal() {
        assertEquals("MUL1", Op.MUL.name() + Op.MUL.ordinal());
    }

    @Test
    public void nameAndOrdinalTwin() { //~ contradicted
        assertEquals("MUL0", Op.MUL.name() + Op.MUL.ordinal());
    }

    @Test
    public void valuesIsACopy() {
        Op.values()[0] = null;
        assertTrue(Op.values()[0] == Op.ADD);
    }

    @Test
    public void valuesIsACopyTwin() { //~ contradicted
        Op.values()[0] = null;
        assertTrue(Op.values()[0] == null);
    }

    @Test
    public void valueOfFindsTheConstant() {
        assertTrue(Op.valueOf("MUL") == Op.MUL);
    }

    @Test
    public void valueOfFindsTheConstantTwin() { //~ contradicted
        assertTrue(Op.valueOf("MUL") == Op.ADD);
    }

    @Test(expected = IllegalArgumentException.class)
    public void valueOfUnknownName() {
        Op.valueOf("mul");
    }

    @Test
    public void valueOfUnknownNameTwin() { //~ contradicted
        Op.valueOf("mul");
    }

    @Test(expected = NullPointerException.class)
    public void valueOfNull() {
        Op.valueOf(null);
    }

    @Test
    public void valueOfNullTwin() { //~ contradicted
        Op.valueOf(null);
    }

    @Test
    public void switchOnEnum() {
        assertEquals(2, switch (Op.MUL) { case ADD -> 1; case MUL -> 2; });
    }

    @Test
    public void switchOnEnumTwin() { //~ contradicted
        assertEquals(1, switch (Op.MUL) { case ADD -> 1; case MUL -> 2; });
    }

    @Test(expected = NullPointerException.class)
    public void switchOnNull() {
        Op op = null;
        switch (op) { default: }
    }

    @Test
    public void switchOnNullTwin() { //~ contradicted
        Op op = null;
        switch (op) { default: }
    }

    @Test
    public void stringForm() {
        assertEquals("ADD", "" + Op.ADD);
    }

    @Test
    public void stringFormTwin() { //~ contradicted
        assertEquals("add", "" + Op.ADD);
    }
}
