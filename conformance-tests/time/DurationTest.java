package time;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.UnsupportedTemporalTypeException;
import org.junit.Test;

public class DurationTest {
    @Test
    public void unitsAddUp() {
        assertEquals(90, Duration.ofMinutes(1).plusSeconds(30).getSeconds());
        assertEquals(Duration.ofDays(1), Duration.of(2, ChronoUnit.HALF_DAYS));
        assertEquals(Duration.ZERO, Duration.ofSeconds(1).minusMillis(1000));
    }

    @Test
    public void theNanosecondsAreNeverNegative() {
        assertEquals(-1, Duration.ofNanos(-1).getSeconds());
        assertEquals(999_999_999, Duration.ofNanos(-1).getNano());
    }

    @Test
    public void itIsWrittenInHoursAtMost() {
        assertEquals("PT48H0.5S", Duration.ofDays(2).plusMillis(500).toString());
        assertEquals("PT-1M-1S", Duration.ofSeconds(-61).toString());
        assertEquals(15, Duration.parse("PT15M").toMinutes());
    }

    @Test
    public void itIsScaled() {
        assertEquals(1500, Duration.ofSeconds(1).multipliedBy(3).dividedBy(2).toMillis());
        assertThrows(ArithmeticException.class, () -> Duration.ZERO.dividedBy(0));
    }

    @Test
    public void itOverflows() {
        assertThrows(ArithmeticException.class, () -> Duration.ofSeconds(Long.MAX_VALUE).plusSeconds(1));
        assertThrows(ArithmeticException.class, () -> Duration.ofDays(Long.MAX_VALUE));
    }

    @Test
    public void aMonthIsNoExactUnit() {
        assertThrows(UnsupportedTemporalTypeException.class, () -> Duration.of(1, ChronoUnit.MONTHS));
    }

    @Test
    public void itIsOrdered() {
        assertTrue(Duration.ofMillis(999).compareTo(Duration.ofSeconds(1)) < 0);
    }
}
