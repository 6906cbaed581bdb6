package shop;

public class TillTest extends junit.framework.TestCase {
    public void testIt() {
        assertEquals(7, Till.pair(3, null));
    }
}
