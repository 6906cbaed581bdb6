import static org.junit.Assert.*;
import org.junit.Test;

public class OwnHashTest {
    @Test public void failsOnAJvm() {
        assertTrue(HashPair.same(new Object() {
            @Override public int hashCode() { return new Object().hashCode(); }
        }));
    }
}
