import static org.junit.Assert.*;
import org.junit.Test;

public class OddSidesTest {
    @Test public void failsOnAJvm() {
        assertEquals(3, Polygon.make().sides());
    }
}
