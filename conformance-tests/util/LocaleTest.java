package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import java.util.Locale;
import org.junit.Test;

public class LocaleTest {
    @Test
    public void normalizesCase() {
        Locale locale = new Locale("DE", "at", "Old");
        assertEquals("de", locale.getLanguage());
        assertEquals("AT", locale.getCountry());
        assertEquals("Old", locale.getVariant());
    }

    @Test
    public void printsItsParts() {
        assertEquals("fr_CA", Locale.CANADA_FRENCH.toString());
        assertEquals("de__Old", new Locale("de", "", "Old").toString());
        assertEquals("", Locale.ROOT.toString());
    }

    @Test
    public void equalsByParts() {
        assertEquals(Locale.US, new Locale("en", "US"));
        assertEquals(Locale.US.hashCode(), new Locale("en", "US").hashCode());
        assertFalse(Locale.US.equals(Locale.UK));
    }

    @Test
    public void clones() {
        assertEquals(Locale.ITALY, Locale.ITALY.clone());
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> new Locale(null));
        assertThrows(NullPointerException.class, () -> Locale.setDefault(null));
    }

    @Test
    public void setsTheDefault() {
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.US);
            assertSame(Locale.US, Locale.getDefault(Locale.Category.FORMAT));
            assertEquals("12", String.format("%d", 12));
            assertEquals("TITLE", "title".toUpperCase());
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    public void keepsTheTurkishDot() {
        assertEquals("\u0130", "i".toUpperCase(new Locale("tr")));
        assertEquals("\u0131i", "I\u0130".toLowerCase(new Locale("tr")));
    }

    @Test
    public void dropsTheDotElsewhere() {
        assertEquals("title", "TITLE".toLowerCase(Locale.ROOT));
    }

    @Test
    public void lengthensSharpS() {
        assertEquals("GR\u00DCSSE", "gr\u00FC\u00DFe".toUpperCase(Locale.GERMAN));
    }

    @Test
    public void endsAWordWithFinalSigma() {
        assertEquals("\u03C3\u03B1\u03C2 \u03C3", "\u03A3\u0391\u03A3 \u03A3".toLowerCase(Locale.ROOT));
    }
}
