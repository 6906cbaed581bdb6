import static org.junit.Assert.*;
import org.junit.Test;

public class ListedTest {
    @Test public void failsOnAJvm() {
        int[] cells = {0};
        new Listed(cells).poke();
        assertEquals(0, cells[0]);
    }
}
