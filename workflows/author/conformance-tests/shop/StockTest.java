package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class StockTest {
    @Test
    public void startsWithItsCount() {
        assertEquals(5, new Stock(5).count());
    }

    @Test
    public void takesWhatIsWanted() {
        Stock stock = new Stock(5);
        assertEquals(2, stock.take(2));
        assertEquals(3, stock.count());
    }

    @Test
    public void takesWhatIsLeft() {
        Stock stock = new Stock(5);
        assertEquals(5, stock.take(8));
        assertEquals(0, stock.count());
    }
}
