import static org.junit.Assert.*;
import org.junit.Test;

public class LinkTest {
    @Test public void failsOnAJvm() {
        Link first = new Link(1, null);
        new Link(2, first).hashCode();
        assertEquals(1, first.hashCode());
    }
}
