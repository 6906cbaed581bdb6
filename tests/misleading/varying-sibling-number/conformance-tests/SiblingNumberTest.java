import static org.junit.Assert.*;
import org.junit.Test;

public class SiblingNumberTest {
    @Test public void failsOnAJvm() {
        assertTrue(NumberPair.same(new NumberStamp(), new FixedNumber()));
    }
}
