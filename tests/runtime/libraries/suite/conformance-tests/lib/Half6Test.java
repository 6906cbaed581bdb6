package lib;

public class Half6Test {
    @org.testng.annotations.Test public void testPasses() { org.testng.Assert.assertTrue(Half.of(4) == 2); }
    @org.testng.annotations.Test public void testFails() { org.testng.Assert.assertTrue(Half.of(4) == 3); }
}
