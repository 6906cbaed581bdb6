package shop;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class StockTest {
    @Test
    public void takesOne() {
        Stock stock = new Stock(5);
        assertTrue(stock.take());
        assertEquals(4, stock.count());
    }

    @Test
    public void runsOut() {
        assertFalse(new Stock(0).take());
    }

    @Test
    public void cannotOwe() {
        assertThrows(IllegalArgumentException.class, () -> new Stock(-1));
    }
}
