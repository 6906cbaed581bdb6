import static org.junit.Assert.*;
import org.junit.Test;

public class WeightTest {
    @Test public void failsOnAJvm() {
        assertTrue(new Weight(-1).raw() > 0);
    }
}
