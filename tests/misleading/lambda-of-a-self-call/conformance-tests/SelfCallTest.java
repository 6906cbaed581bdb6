import static org.junit.Assert.*;
import org.junit.Test;

public class SelfCallTest {
    @Test public void failsOnAJvm() {
        assertTrue(Ops.make(1, true).get() > 0);
    }
}
