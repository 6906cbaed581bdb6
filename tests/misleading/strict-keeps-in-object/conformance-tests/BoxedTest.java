import static org.junit.Assert.*;
import org.junit.Test;

public class BoxedTest {
    @Test public void failsOnAJvm() {
        int[] cells = {0};
        new Boxed(cells).poke();
        assertEquals(0, cells[0]);
    }
}
