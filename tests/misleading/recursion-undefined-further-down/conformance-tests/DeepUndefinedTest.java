import static org.junit.Assert.*;
import org.junit.Test;

public class DeepUndefinedTest {
    @Test public void failsOnAJvm() {
        assertEquals(1, Deep.pick(true));
    }
}
