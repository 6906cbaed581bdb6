import static org.junit.Assert.*;
import org.junit.Test;

public class OwnTextTest {
    @Test public void failsOnAJvm() {
        assertTrue(TextPair.same(new Object() {
            @Override public String toString() { return new Object().toString(); }
        }));
    }
}
