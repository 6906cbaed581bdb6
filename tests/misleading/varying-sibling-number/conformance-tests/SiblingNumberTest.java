import static org.junit.Assert.*;
import org.junit.Test;

public class SiblingNumberTest {
    @Test public void failsOnAJvm() {
        assertTrue(Texts.same(new Stamp(), new Fixed()));
    }
}
