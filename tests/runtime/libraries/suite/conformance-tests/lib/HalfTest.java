package lib;

import static org.junit.Assert.*;

import org.junit.*;

public class HalfTest {
    @Test public void passes() { assertEquals(2, Half.of(4)); assertEquals(2, Half.of(5)); }
    @Test public void failsAnAssertion() { assertEquals(3, Half.of(4)); }
    @Test public void breaksAContract() { Half.roundedUp(3); }
    @Test public void leavesThePrecondition() { assertEquals(-2, Half.of(-4)); }
    @Test public void verifiesYetFails() { assertEquals(1, Half.roundedUp(3)); }
    @Test(expected = IllegalStateException.class) public void expects() { throw new IllegalStateException(); }
    @Ignore @Test public void ignored() { fail(); }
}
