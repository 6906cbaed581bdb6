package symbolic;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Branches, loops and exceptions on unknown values. */
public class ControlTest {
    final int n = Any.between(0, 6);

    static int factorial(int k) { return k == 0 ? 1 : k * factorial(k - 1); }

    @Test
    public void branchesMerge() {
        int m;
        if (n > 3) m = n - 3; else m = 3 - n;
        assertTrue(m >= 0);
    }

    @Test
    public void branchesMergeTwin() { //~ unproved
        int m;
        if (n > 3) m = n - 3; else m = 3 - n;
        assertTrue(m > 0);
    }

    @Test
    public void switchFallsThrough() {
        int m = 0;
        switch (n) { case 1: m++; case 2: m++; break; default: m = 5; }
        assertTrue(m == 5 || m == 3 - n);
    }

    @Test
    public void switchFallsThroughTwin() { //~ unproved
        int m = 0;
        switch (n) { case 1: m++; case 2: m++; break; default: m = 5; }
        assertTrue(m == 5 || m == 1);
    }

    @Test
    public void switchOnString() {
        String s = n > 2 ? "a" : "b";
        assertEquals(n > 2 ? 1 : 2, switch (s) { case "a" -> 1; default -> 2; });
    }

    @Test
    public void switchOnStringTwin() { //~ unproved
        String s = n > 2 ? "a" : "b";
        assertEquals(1, switch (s) { case "a" -> 1; default -> 2; });
    }

    @Test
    public void loopWithUnknownBound() {
        int sum = 0;
        for (int i = 1; i <= n; i++) sum += i;
        assertTrue(2 * sum == n * (n + 1));
    }

    @Test
    public void loopWithUnknownBoundTwin() { //~ unproved
        int sum = 0;
        for (int i = 1; i <= n; i++) sum += i;
        assertTrue(2 * sum == n * n);
    }

    @Test
    public void breakAndContinue() {
        int m = 0;
        for (int i = 0; i < 9; i++) { if (i == n) break; if (i % 2 == 1) continue; m++; }
        assertEquals((n + 1) / 2, m);
    }

    @Test
    public void breakAndContinueTwin() { //~ unproved
        int m = 0;
        for (int i = 0; i < 9; i++) { if (i == n) break; if (i % 2 == 1) continue; m++; }
        assertEquals(n / 2, m);
    }

    @Test
    public void failureOnLastTrip() {
        int[] a = new int[6];
        for (int i = 0; i < n; i++) a[i] = i;
    }

    @Test
    public void failureOnLastTripTwin() { //~ unproved
        int[] a = new int[5];
        for (int i = 0; i < n; i++) a[i] = i;
    }

    @Test
    public void unboundedLoop() { //~ limit|unproved
        int k = Any.anInt();
        for (int i = 0; i < k; i++) assertTrue(i < 100000);
    }

    @Test
    public void recursion() {
        assertTrue(factorial(n) <= 720);
    }

    @Test
    public void recursionTwin() { //~ unproved
        assertTrue(factorial(n) < 720);
    }

    @Test
    public void exceptionOnSomePaths() {
        int m = 0;
        try { m = 1; m = 12 / n; } catch (ArithmeticException e) { m += 20; } finally { m++; }
        assertTrue(n == 0 ? m == 22 : m <= 13);
    }

    @Test
    public void exceptionOnSomePathsTwin() { //~ unproved
        int m = 0;
        try { m = 1; m = 12 / n; } catch (ArithmeticException e) { m += 20; } finally { m++; }
        assertTrue(n == 0 ? m == 21 : m <= 13);
    }

    @Test
    public void exceptionOfEitherClass() {
        RuntimeException e = n > 2 ? new IllegalStateException() : new IllegalArgumentException();
        try { throw e; } catch (IllegalStateException | IllegalArgumentException caught) {}
    }

    @Test
    public void exceptionOfEitherClassTwin() { //~ unproved
        RuntimeException e = n > 2 ? new IllegalStateException() : new IllegalArgumentException();
        try { throw e; } catch (IllegalStateException caught) {}
    }

    @Test
    public void shortCircuitEffects() {
        int m = 0;
        boolean b = n > 2 && ++m > 0;
        assertEquals(b ? 1 : 0, m);
    }

    @Test
    public void shortCircuitEffectsTwin() { //~ unproved
        int m = 0;
        boolean b = n > 2 && ++m > 0;
        assertEquals(1, m);
    }
}
