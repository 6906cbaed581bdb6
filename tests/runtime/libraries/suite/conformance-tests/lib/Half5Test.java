package lib;

public class Half5Test {
    @org.junit.jupiter.api.Test public void testPasses() { org.junit.jupiter.api.Assertions.assertTrue(Half.of(4) == 2); }
    @org.junit.jupiter.api.Test public void testFails() { org.junit.jupiter.api.Assertions.assertTrue(Half.of(4) == 3); }
}
