import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class CasesTest {
    @Test
    public void lightweight() {
        assertTrue(Cases.atLeast(3) > 2);
    }

    @Test
    public void lightweightIsLoose() { //~ unproved
        assertEquals(3, Cases.atLeast(3));
    }

    @Test
    public void preconditionFails() { //~ unproved
        Cases.atLeast(0);
    }

    @Test
    public void normalCase() {
        assertEquals(4, Cases.checked(4));
    }

    @Test
    public void normalCaseWrong() { //~ contradicted
        assertEquals(5, Cases.checked(4));
    }

    @Test
    public void exceptionalCase() {
        assertThrows(IllegalArgumentException.class, () -> Cases.checked(-1));
    }

    @Test
    public void exceptionEscapes() { //~ contradicted
        Cases.checked(-1);
    }

    @Test
    public void subclassIsNotPromised() { //~ unproved
        assertThrows(NumberFormatException.class, () -> Cases.checked(-1));
    }

    @Test
    public void nestedCases() {
        assertEquals(6, Cases.doubledSize(3));
        assertEquals(6, Cases.doubledSize(-3));
    }

    @Test
    public void outerPreconditionFails() { //~ unproved
        Cases.doubledSize(100);
    }

    @Test
    public void forallDeclaration() {
        assertTrue(Cases.bound(new int[] {1, 7}) >= 7);
    }

    @Test
    public void forallDeclarationIsLoose() { //~ unproved
        assertEquals(7, Cases.bound(new int[] {1, 7}));
    }

    @Test
    public void synonyms() {
        Cases.synonyms(1);
        assertEquals(1, Cases.calls);
    }

    @Test
    public void signals() {
        assertThrows(IllegalStateException.class, () -> Cases.synonyms(-1));
        assertEquals(2, Cases.calls);
    }

    @Test
    public void signalsWrong() { //~ contradicted
        assertThrows(IllegalStateException.class, () -> Cases.synonyms(-1));
        assertEquals(1, Cases.calls);
    }

    @Test
    public void nonNullResult() {
        assertNotNull(Cases.never("a"));
    }

    @Test
    public void nonNullParameter() { //~ unproved
        Cases.never(null);
    }

    @Test
    public void nullableParameter() {
        Cases.maybe(null);
    }

    @Test
    public void nullableResult() { //~ unproved
        assertNotNull(Cases.maybe("a"));
    }

    @Test
    public void keysThatAreSet() {
        int n = Cases.keyed();
        assertTrue(1 <= n && n <= 5);
    }

    @Test
    public void keysThatAreNotSet() { //~ unproved
        assertEquals(3, Cases.keyed());
    }

    @Test
    public void freshAndTyped() {
        assertNotSame(Cases.make(), Cases.make());
        assertTrue(Cases.make() instanceof Counter);
    }

    @Test
    public void notFresh() { //~ unproved
        assertNotSame(Cases.never("a"), Cases.never("a"));
    }

    @Test
    public void wrongType() { //~ contradicted
        assertTrue(Cases.make() instanceof String);
    }

    @Test
    public void equivalence() {
        assertTrue(Cases.same(false, false));
    }

    @Test
    public void equivalenceWrong() { //~ contradicted
        assertTrue(Cases.same(true, false));
    }

    @Test
    public void arithmetic() {
        assertTrue(Cases.grows(Integer.MAX_VALUE));
        assertEquals(Integer.MIN_VALUE, Cases.next(Integer.MAX_VALUE));
    }

    @Test
    public void specsDoNotWrap() { //~ contradicted
        assertFalse(Cases.grows(Integer.MAX_VALUE));
    }

    @Test
    public void jmlAssert() {
        int n = Cases.atLeast(3);
        //@ assert n > 2;
    }

    @Test
    public void jmlAssertIsLoose() { //~ unproved
        int n = Cases.atLeast(3);
        //@ assert n > 3;
    }

    @Test
    public void jmlAssume() {
        int n = Cases.atLeast(3);
        //@ assume n == 4;
        assertEquals(4, n);
    }

    @Test
    public void impossibleAssume() { //~ vacuous
        int n = Cases.atLeast(3);
        //@ assume n == 2;
        assertEquals(2, n);
    }

    @Test
    public void javaAssert() {
        assert Cases.atLeast(3) > 2;
    }

    @Test
    public void javaAssertIsLoose() { //~ unproved
        assert Cases.atLeast(3) > 3;
    }
}
