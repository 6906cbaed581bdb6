package text;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;

import java.text.DateFormat;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import org.junit.Test;

public class FormatTest {
    @Test
    public void aDatePatternIsKept() {
        assertEquals("yyyy-MM-dd'T'HH:mm", new SimpleDateFormat("yyyy-MM-dd'T'HH:mm", Locale.US).toPattern());
    }

    @Test
    public void aDateHasSomeText() {
        assertNotNull(DateFormat.getDateInstance(DateFormat.SHORT).format(new Date(0)));
    }

    @Test
    public void aNumberHasSomeText() {
        assertNotNull(NumberFormat.getInstance().format(1.5));
        assertNotNull(new DecimalFormat("#,##0.00").format(2));
    }

    @Test
    public void aPositionStartsWithNoError() {
        assertEquals(-1, new ParsePosition(2).getErrorIndex());
    }
}
