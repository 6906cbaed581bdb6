package lib;

public class Half3Test extends junit.framework.TestCase {
    public void testPasses() { assertTrue(Half.of(4) == 2); }
    public void testFails() { assertTrue(Half.of(4) == 3); }
}
