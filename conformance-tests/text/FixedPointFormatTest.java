package text;

import static org.junit.Assert.assertEquals;

import java.util.Locale;
import org.junit.Test;

public class FixedPointFormatTest {
    @Test
    public void roundsHalvesUp() {
        assertEquals("1.01 -3 0.500000", String.format(Locale.US, "%.2f %.0f %f", 1.005, -2.5, 0.5f));
    }

    @Test
    public void padsAndGroups() {
        assertEquals("+01,234.5|0.0  |", String.format(Locale.ROOT, "%+,09.1f|%-5.1f|", 1234.5, 0.0));
    }

    @Test
    public void namesWhatIsNotFiniteInAnyLocale() {
        assertEquals("NaN -Infinity", String.format("%f %.1f", Double.NaN, Double.NEGATIVE_INFINITY));
    }
}
