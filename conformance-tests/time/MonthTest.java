package time;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.Year;
import java.time.YearMonth;
import org.junit.Test;

public class MonthTest {
    @Test
    public void monthsAndDaysGoRound() {
        assertEquals(Month.FEBRUARY, Month.DECEMBER.plus(2));
        assertEquals(DayOfWeek.SUNDAY, DayOfWeek.MONDAY.minus(8));
        assertThrows(DateTimeException.class, () -> DayOfWeek.of(0));
    }

    @Test
    public void theyAreFoundByName() {
        assertEquals(5, Month.valueOf("MAY").getValue());
        assertEquals(7, DayOfWeek.values().length);
    }

    @Test
    public void aYearHasMonths() {
        assertEquals(29, Year.of(2000).atMonth(2).lengthOfMonth());
        assertEquals("2001-01", YearMonth.of(2000, 12).plusMonths(1).toString());
    }
}
