import static org.junit.Assert.*;
import org.junit.Test;

public class ScaleTest {
    @Test public void failsOnAJvm() {
        assertTrue(new Scale.Inverse().echo(-1) > 0);
    }
}
