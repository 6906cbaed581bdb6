import static org.junit.Assert.*;
import org.junit.Test;

public class SiblingTextTest {
    @Test public void failsOnAJvm() {
        assertTrue(NamePair.same(new NameStamp(), new Fixed()));
    }
}
