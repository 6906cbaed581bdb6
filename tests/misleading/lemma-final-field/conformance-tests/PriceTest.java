import static org.junit.Assert.*;
import org.junit.Test;

public class PriceTest {
    @Test public void failsOnAJvm() {
        assertTrue(new Price(-1).get() > 0);
    }
}
