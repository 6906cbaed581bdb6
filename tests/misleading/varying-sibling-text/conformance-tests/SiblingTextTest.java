import static org.junit.Assert.*;
import org.junit.Test;

public class SiblingTextTest {
    @Test public void failsOnAJvm() {
        assertTrue(Texts.same(new Stamp(), new Fixed()));
    }
}
