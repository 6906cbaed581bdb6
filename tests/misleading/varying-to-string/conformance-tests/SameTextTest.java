import static org.junit.Assert.*;
import org.junit.Test;

public class SameTextTest {
    @Test public void failsOnAJvm() {
        assertTrue(Texts.same(new Stamp()));
    }
}
