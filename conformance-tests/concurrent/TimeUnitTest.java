package concurrent;

import static org.junit.Assert.assertEquals;

import java.util.concurrent.TimeUnit;
import org.junit.Test;

public class TimeUnitTest {
    @Test
    public void roundsTowardsZero() {
        assertEquals(1, TimeUnit.MILLISECONDS.toSeconds(1999));
        assertEquals(-1, TimeUnit.MINUTES.convert(-119, TimeUnit.SECONDS));
        assertEquals(7_200_000, TimeUnit.HOURS.toMillis(2));
    }

    @Test
    public void saturates() {
        assertEquals(Long.MAX_VALUE, TimeUnit.DAYS.toNanos(106_752));
        assertEquals(Long.MIN_VALUE, TimeUnit.SECONDS.toMillis(Long.MIN_VALUE / 999));
    }

    @Test
    public void namesItsConstants() {
        assertEquals(TimeUnit.HOURS, TimeUnit.valueOf("HOURS"));
        assertEquals(TimeUnit.DAYS, TimeUnit.of(TimeUnit.values()[6].toChronoUnit()));
    }
}
