package time;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.junit.Test;

public class LocalDateTest {
    @Test
    public void aLeapYearHasADayMore() {
        assertEquals(LocalDate.of(2024, 3, 1), LocalDate.of(2024, 2, 29).plusDays(1));
        assertThrows(DateTimeException.class, () -> LocalDate.of(1900, 2, 29));
    }

    @Test
    public void aShortMonthCutsTheDay() {
        assertEquals(28, LocalDate.of(2023, Month.JANUARY, 31).plusMonths(1).getDayOfMonth());
    }

    @Test
    public void itKnowsItsWeekday() {
        assertEquals(DayOfWeek.THURSDAY, LocalDate.EPOCH.getDayOfWeek());
    }

    @Test
    public void itIsReadAndWritten() {
        assertEquals(366, LocalDate.parse("2020-12-31").getDayOfYear());
        assertEquals("+999999999-12-31", LocalDate.MAX.toString());
        assertThrows(DateTimeParseException.class, () -> LocalDate.parse("2020-13-01"));
    }

    @Test
    public void onlyCompleteMonthsCount() {
        LocalDate start = LocalDate.of(2020, 1, 15);
        assertEquals(1, ChronoUnit.MONTHS.between(start, LocalDate.of(2020, 3, 14)));
        assertEquals(Period.of(1, 1, 27), Period.between(start, LocalDate.of(2021, 3, 14)));
    }

    @Test
    public void aPeriodIsAdded() {
        assertEquals(LocalDate.of(2020, 3, 1), LocalDate.of(2020, 1, 31).plus(Period.of(0, 1, 1)));
        assertEquals("P1Y2M", Period.ofMonths(14).normalized().toString());
    }
}
