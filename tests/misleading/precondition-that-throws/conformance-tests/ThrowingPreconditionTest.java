import static org.junit.Assert.*;
import org.junit.Test;

public class ThrowingPreconditionTest {
    @Test public void failsOnAJvm() {
        Quotient.use(0);
    }
}
