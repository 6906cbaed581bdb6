package shop;

public class SlowTest extends junit.framework.TestCase {
    public void testIt() {
        fail();
    }
}
