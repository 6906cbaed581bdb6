import static org.junit.Assert.*;
import org.junit.Test;

public class DefinedUseTest {
    @Test public void failsOnAJvm() {
        Use.use(0);
    }
}
