import static org.junit.Assert.*;

import lib.*;
import org.junit.Test;

public class OddTest {
    private static int runs;

    @Test
    public void contradictorySpec() { //~ vacuous
        assertEquals(1, Odd.impossible());
    }

    @Test
    public void contradictionOnOneBranch() { //~ vacuous
        if (Odd.any() > 0) {
            assertEquals(1, Odd.impossible());
        }
    }

    @Test
    public void resultOutsideItsType() { //~ vacuous
        assertEquals(0, Odd.next(Integer.MAX_VALUE));
    }

    @Test
    public void contradictionInsideTry() { //~ vacuous
        try {
            Odd.impossible();
            fail();
        } catch (RuntimeException expected) {
        }
    }

    @Test
    public void deadFailIsFine() {
        if (Odd.next(1) != 2) {
            fail();
        }
    }

    @Test
    public void unreadableRequires() { //~ error
        Odd.brokenRequires();
    }

    @Test
    public void unreadableEnsuresNotNeeded() { //~ error
        assertTrue(Odd.brokenEnsures() > 0);
    }

    @Test
    public void unreadableEnsuresNeeded() { //~ error
        assertEquals(1, Odd.brokenEnsures());
    }

    @Test
    public void unreadableFrame() { //~ error|unproved
        Odd.share(1);
        Odd.brokenFrame();
        assertEquals(1, Odd.shared);
    }

    @Test
    public void listedOverload() {
        assertEquals(2147483648L, StrictMath.abs(-2147483648L));
    }

    @Test
    public void unlistedOverload() { //~ unproved
        assertEquals(2147483648L, StrictMath.abs(Integer.MIN_VALUE));
    }

    @Test
    public void noContractMayThrow() { //~ unproved: no contract
        Odd.noContract(new int[1]);
    }

    @Test
    public void noFrameChangesArguments() { //~ unproved
        int[] a = {1};
        Odd.noFrame(a);
        assertEquals(1, a[0]);
    }

    @Test
    public void noFrameChangesStatics() { //~ unproved
        Odd.share(1);
        Odd.noFrame(new int[0]);
        assertEquals(1, Odd.shared);
    }

    @Test
    public void noFrameCannotReachLocals() {
        int[] a = {1};
        Odd.noFrame(new int[0]);
        assertEquals(1, a[0]);
    }

    @Test
    public void keptArgument() { //~ unproved
        int[] a = {1};
        Odd.keep(new Object[] {a});
        a[0] = 2;
        Odd.later();
        assertEquals(2, a[0]);
    }

    @Test
    public void storedAfterEscape() { //~ unproved
        int[] a = {1};
        Object[] box = new Object[1];
        Odd.keep(box);
        box[0] = a;
        Odd.later();
        assertEquals(1, a[0]);
    }

    @Test
    public void failIsNotCaught() { //~ unproved
        try {
            fail();
        } catch (Throwable swallowed) {
        }
    }

    @Test
    public void definedIndex() {
        Odd.index(new int[1], 0);
    }

    @Test
    public void undefinedIndex() { //~ unproved
        Odd.index(new int[1], 1);
    }

    @Test
    public void shortCircuit() {
        Odd.guarded(0);
    }

    @Test
    public void undefinedPostcondition() { //~ vacuous|unproved
        assertEquals(0, Odd.divide(0));
    }

    @Test
    public void calleePreconditionHolds() {
        Odd.needsPositive(1);
    }

    @Test
    public void calleePreconditionFails() { //~ unproved
        Odd.needsPositive(0);
    }

    @Test
    public void cyclicPureMethod() { //~ vacuous
        assertEquals(7, Odd.cycle());
    }

    @Test
    public void resultsMayAlias() { //~ unproved
        int[] a = Odd.array();
        int[] b = Odd.array();
        a[0] = 1;
        b[0] = 2;
        assertEquals(1, a[0]);
    }

    @Test
    public void resultsMayDiffer() { //~ unproved
        assertSame(Odd.array(), Odd.array());
    }

    @Test
    public void boxesMayAlias() { //~ unproved
        assertNotSame(Integer.valueOf(128), Integer.valueOf(128));
    }

    @Test
    public void boxesMayDiffer() { //~ unproved
        assertSame(Integer.valueOf(128), Integer.valueOf(128));
    }

    @Test
    public void newIsDistinct() {
        assertNotSame(Odd.object(), new Object());
    }

    @Test
    public void resultMayBeCovariant() { //~ unproved
        Odd.objects()[0] = new Object();
    }

    @Test
    public void equalsIsNotIdentity() { //~ unproved
        Object a = Odd.object();
        assertFalse(a.equals(new Object()));
    }

    @Test
    public void equalsOnExactType() {
        assertFalse(new Object().equals(new Object()));
    }

    @Test
    public void pureCallsMayDiffer() { //~ unproved
        assertEquals(Odd.any(), Odd.any());
    }

    @Test
    public void observerIsStable() {
        int[] a = {1};
        assertEquals(Odd.sameDigest(a), Odd.sameDigest(a));
    }

    @Test
    public void observerSeesWrites() { //~ unproved
        int[] a = {1};
        int before = Odd.sameChecksum(a);
        a[0] = 2;
        assertEquals(before, Odd.sameChecksum(a));
    }

    @Test
    public void strictObserverSeesWrites() { //~ unproved
        int[] a = {1};
        int before = Odd.sameDigest(a);
        a[0] = 2;
        assertEquals(before, Odd.sameDigest(a));
    }

    @Test
    public void copy() {
        int[] a = new int[12];
        int[] b = new int[12];
        b[11] = 5;
        Odd.shift(a, b);
        assertEquals(5, a[10]);
    }

    @Test
    public void pastTheCopy() { //~ unproved
        int[] a = new int[12];
        Odd.shift(a, new int[12]);
        assertEquals(0, a[11]);
    }

    @Test
    public void copyOntoItself() { //~ unproved
        int[] a = new int[12];
        Odd.shift(a, a);
        assertEquals(0, a[0]);
    }

    @Test
    public void frameHoldsOnThrow() { //~ unproved
        Odd.share(1);
        try {
            Odd.mayThrow();
        } catch (IllegalStateException e) {
            assertEquals(1, Odd.shared);
        }
    }

    @Test
    public void boundedLoop() {
        int n = 0;
        for (int i = 0; i < 100; i++) {
            n = Odd.next(n);
        }
        assertEquals(100, n);
    }

    @Test
    public void unboundedLoop() { //~ limit|unproved
        int n = Odd.any();
        for (int i = 0; i < n; i++) {
            assertTrue(i < 1000000);
        }
    }

    @Test
    public void divergingCall() { //~ unproved
        Odd.forever();
        fail();
    }

    @Test
    public void staticsStartAfresh() {
        assertEquals(0, runs++);
    }

    @Test
    public void staticsStartAfreshAgain() {
        assertEquals(0, runs++);
    }

    @Test
    public void libraryStaticsAreUnknown() { //~ unproved
        assertEquals(0, Odd.shared);
    }

    @Test
    public void javaArithmetic() {
        assertEquals(-299, Odd.mixed(-7, 2));
        assertTrue(5.0 % 3.0 == 2.0);
        assertEquals(2, "\uD83D\uDE00".length());
    }

    @Test
    public void divisionDoesNotFloor() { //~ contradicted
        assertEquals(-397, Odd.mixed(-7, 2));
    }
}
