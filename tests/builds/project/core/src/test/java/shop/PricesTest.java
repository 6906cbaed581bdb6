package shop;

public class PricesTest extends junit.framework.TestCase {
    public void testIt() {
        assertEquals(0xA3, (int) Prices.currency());
    }
}
