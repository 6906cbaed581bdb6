package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import java.time.Instant;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.junit.Test;

public class DateTest {
    @Test
    public void itHoldsMilliseconds() {
        Date date = new Date(5);
        Date copy = (Date) date.clone();
        date.setTime(7);
        assertEquals(5, copy.getTime());
        assertTrue(copy.before(date));
        assertEquals(new Date(7), date);
    }

    @Test
    public void itConvertsToAnInstant() {
        assertEquals(-1000, Date.from(Instant.ofEpochSecond(-1, 1)).getTime());
        assertEquals(999_000_000, new Date(-1).toInstant().getNano());
    }

    @Test
    public void aCalendarGivesBackItsInstant() {
        Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
        calendar.setTime(new Date(9));
        assertTrue(calendar.get(Calendar.MINUTE) < 60);
        assertEquals(new Date(9), calendar.getTime());
    }

    @Test
    public void aLenientCalendarTakesAnyDay() {
        Calendar calendar = new GregorianCalendar(2000, Calendar.FEBRUARY, 31);
        calendar.set(Calendar.MILLISECOND, 1);
        calendar.add(Calendar.MONTH, 14);
        assertNotNull(calendar.getTime());
    }

    @Test
    public void universalTimeHasNoOffset() {
        assertEquals(0, TimeZone.getTimeZone("GMT").getRawOffset());
        assertEquals("UTC", TimeZone.getTimeZone("UTC").getID());
    }
}
