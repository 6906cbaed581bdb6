package time;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.junit.Test;

public class LocalDateTimeTest {
    @Test
    public void aTimeWrapsAtMidnight() {
        assertEquals("00:30", LocalTime.of(23, 30).plusHours(1).toString());
        assertThrows(DateTimeException.class, () -> LocalTime.of(24, 0));
    }

    @Test
    public void aDateTimeCarriesIntoTheNextDay() {
        assertEquals("2000-01-01T00:00:01", LocalDateTime.of(1999, 12, 31, 23, 59).plusSeconds(61).toString());
    }

    @Test
    public void itIsRead() {
        assertEquals(LocalTime.of(3, 4, 5, 600_000_000), LocalDateTime.parse("2020-01-02T03:04:05.6").toLocalTime());
    }

    @Test
    public void itIsTruncated() {
        assertEquals(LocalDate.EPOCH.atTime(5, 0), LocalDate.EPOCH.atTime(5, 6, 7).truncatedTo(ChronoUnit.HOURS));
    }
}
