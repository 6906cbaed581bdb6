package time;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import org.junit.Test;

public class InstantTest {
    @Test
    public void itIsWrittenWithSeconds() {
        assertEquals("1970-01-02T00:00:00.001Z", Instant.EPOCH.plus(Duration.ofMillis(86_400_001)).toString());
        assertEquals(1_000_000_000, Instant.parse("2001-09-09T01:46:40Z").getEpochSecond());
    }

    @Test
    public void itHasAnEnd() {
        assertThrows(DateTimeException.class, () -> Instant.MAX.plusNanos(1));
        assertThrows(ArithmeticException.class, () -> Instant.MAX.toEpochMilli());
    }

    @Test
    public void aSecondFromNowIsLater() {
        Instant now = Clock.systemUTC().instant();
        assertTrue(now.plusSeconds(1).isAfter(now));
        assertEquals(Duration.ofSeconds(5), Duration.between(now, now.plusSeconds(5)));
    }
}
