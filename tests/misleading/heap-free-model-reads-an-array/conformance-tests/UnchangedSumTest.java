import static org.junit.Assert.*;
import org.junit.Test;

public class UnchangedSumTest {
    @Test public void failsOnAJvm() {
        assertTrue(S.unchanged(new int[] {1, 2, 3}));
    }
}
