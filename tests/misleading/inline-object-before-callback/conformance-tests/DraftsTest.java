import static org.junit.Assert.*;
import org.junit.Test;

public class DraftsTest {
    @Test public void failsOnAJvm() {
        assertEquals("a", Drafts.start(() -> {}).toString());
    }
}
