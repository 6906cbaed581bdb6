import static org.junit.Assert.*;
import org.junit.Test;

public class ExistsTest {
    @Test public void failsOnAJvm() {
        assertTrue(Existence.exists(null));
    }
}
