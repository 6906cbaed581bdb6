import static org.junit.Assert.*;
import org.junit.Test;

public class TickerTest {
    @Test public void failsOnAJvm() {
        long before = Ticker.read();
        assertEquals(before, Ticker.read());
    }
}
