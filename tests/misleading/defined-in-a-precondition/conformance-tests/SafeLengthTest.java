import static org.junit.Assert.*;
import org.junit.Test;

public class SafeLengthTest {
    @Test public void failsOnAJvm() {
        SafeLength.safeLen(null);
    }
}
