package semantics;

import junit.framework.TestCase;

public class ExpressionTest extends TestCase {
    private int trace;

    protected void setUp() {
        trace = 9;
    }

    private int note(int digit) {
        trace = trace * 10 + digit;
        return digit;
    }

    public void testOkTernaryPromotion() {
        boolean yes = true;
        int wide = 0;
        assertEquals("x", "" + (yes ? 'x' : 0));
        assertEquals("120", "" + (yes ? 'x' : wide));
    }

    public void testBadTernaryPromotion() { //~ contradicted
        boolean yes = true;
        int wide = 0;
        assertEquals("x", "" + (yes ? 'x' : 0));
        assertEquals("x", "" + (yes ? 'x' : wide));
    }

    public void testOkTernaryUnboxesNull() {
        Integer missing = null;
        Integer one = 1;
        boolean yes = true;
        Integer chosen = yes ? missing : one;
        assertNull(chosen);
    }

    public void testBadTernaryUnboxesNull() { //~ contradicted
        Integer missing = null;
        Integer one = 1;
        boolean yes = true;
        Integer chosen = yes ? missing : 1;
        assertNull(chosen);
    }

    public void testOkOperandOrder() {
        int value = note(1) + note(2) * note(3);
        assertEquals(7, value);
        assertEquals("left to right", 9123, trace);
    }

    public void testBadOperandOrder() { //~ contradicted
        int value = note(1) + note(2) * note(3);
        assertEquals(7, value);
        assertEquals("left to right", 9231, trace);
    }

    public void testOkIndexBeforeValue() {
        int[] a = {0, 0, 0};
        int i = 0;
        a[i] = i = 2;
        assertEquals(2, a[0]);
    }

    public void testBadIndexBeforeValue() { //~ contradicted
        int[] a = {0, 0, 0};
        int i = 0;
        a[i] = i = 2;
        assertEquals(2, a[2]);
    }

    public void testOkPostIncrementAssignedBack() {
        int i = 5;
        i = i++;
        assertEquals(5, i);
        int j = 1;
        j += j++ + ++j;
        assertEquals(5, j);
    }

    public void testBadPostIncrementAssignedBack() { //~ contradicted
        int i = 5;
        i = i++;
        assertEquals(6, i);
        int j = 1;
        j += j++ + ++j;
        assertEquals(5, j);
    }

    public void testOkShortCircuit() {
        int[] none = null;
        assertFalse(none != null && none.length > 0);
        assertTrue(note(1) == 1 || note(2) == 2);
        assertEquals(91, trace);
    }

    public void testBadShortCircuit() { //~ contradicted
        int[] none = null;
        assertFalse(none != null & none.length > 0);
        assertTrue(note(1) == 1 || note(2) == 2);
        assertEquals(91, trace);
    }

    public void testOkIntegerCache() {
        Integer a = 127;
        Integer b = 127;
        assertEquals(a, b);
        assertTrue(a == b);
    }

    public void testBadIntegerCache() { //~ unproved
        Integer a = 128;
        Integer b = 128;
        assertEquals(a, b);
        assertTrue(a == b);
    }

    public void testOkBoxedTypesDiffer() {
        Object boxed = 5L;
        Object expected = 5L;
        assertEquals(expected, boxed);
    }

    public void testBadBoxedTypesDiffer() { //~ contradicted
        Object boxed = 5L;
        Object expected = 5;
        assertEquals(expected, boxed);
    }

    public void testOkConcatenationOrder() {
        int one = 1;
        String none = null;
        assertEquals("nulltrue", none + true);
        assertEquals("3x12", one + 2 + "x" + one + 2);
    }

    public void testBadConcatenationOrder() { //~ contradicted
        int one = 1;
        String none = null;
        assertEquals("nulltrue", none + true);
        assertEquals("12x12", one + 2 + "x" + one + 2);
    }

    public void testOkEscapes() {
        assertEquals("AA", "\u0041\101");
        assertEquals(8, (int) '\10');
        assertEquals(92, (int) '\\');
    }

    public void testBadEscapes() { //~ contradicted
        assertEquals("AA", "\u0041\101");
        assertEquals(10, (int) '\10');
        assertEquals(92, (int) '\\');
    }

    public void testOkTextBlock() {
        String text = """
                one
                  two
                """;
        assertEquals("one\n  two\n", text);
    }

    public void testBadTextBlock() { //~ contradicted
        String text = """
                one
                  two
                """;
        assertEquals("one\n  two", text);
    }
}
