import static org.junit.Assert.*;
import org.junit.Test;

public class CapturedTest {
    @Test public void failsOnAJvm() {
        int[] cells = {0};
        new Captured(cells).poke();
        assertEquals(0, cells[0]);
    }
}
