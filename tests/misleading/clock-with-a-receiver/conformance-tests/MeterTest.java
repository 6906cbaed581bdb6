import static org.junit.Assert.*;
import org.junit.Test;

public class MeterTest {
    @Test public void failsOnAJvm() {
        Runtime runtime = Runtime.getRuntime();
        long before = Meter.read(runtime);
        long[] ballast = new long[1_000_000];
        assertEquals(before, Meter.read(runtime));
    }
}
