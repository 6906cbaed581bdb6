package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertThrows;

import java.util.IllegalFormatConversionException;
import java.util.Locale;
import java.util.MissingFormatArgumentException;
import java.util.UnknownFormatConversionException;
import org.junit.Test;

public class StringFormatTest {
    @Test
    public void fillsInValues() {
        assertEquals("a=1 null 5%", String.format("%s=%s %s 5%%", "a", 1, null));
    }

    @Test
    public void padsAndCuts() {
        assertEquals("[  a|b  |cd]", "[%3s|%-3s|%.2s]".formatted("a", 'b', new StringBuilder("cde")));
    }

    @Test
    public void takesValuesByIndex() {
        assertEquals("b a b", String.format("%2$s %s %s", "a", "b"));
    }

    @Test
    public void writesDecimals() {
        assertEquals("-007 +1,234,567", String.format(Locale.US, "%04d %+,d", -7, 1234567L));
    }

    @Test
    public void writesOtherRadixesUnsigned() {
        assertEquals("ff 0X00AB 17", String.format("%x %#06X %o", (byte) -1, 171, 15));
    }

    @Test
    public void writesBooleansAndCharacters() {
        assertEquals("false true xy", String.format("%b %b %c%c", null, "", 'x', 121));
    }

    @Test
    public void returnsInAnyLocale() {
        assertNotNull(String.format("%d %.2f%n", 1, 2.5));
    }

    @Test
    public void needsEnoughValues() {
        assertThrows(MissingFormatArgumentException.class, () -> String.format("%s %s", "a"));
    }

    @Test
    public void needsFittingValues() {
        assertThrows(IllegalFormatConversionException.class, () -> String.format("%d", "a"));
    }

    @Test
    public void needsKnownConversions() {
        assertThrows(UnknownFormatConversionException.class, () -> String.format("%q", 1));
        assertThrows(UnknownFormatConversionException.class, () -> String.format("5%"));
    }
}
