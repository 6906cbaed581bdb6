package lang;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.regex.PatternSyntaxException;
import org.junit.Test;

public class StringPatternTest {
    @Test
    public void matchesTheWholeText() {
        assertTrue("ab12".matches("[a-z]+\\d{1,3}"));
        assertFalse("ab12!".matches("\\w*"));
    }

    @Test
    public void backtracks() {
        assertTrue("aXbXc".matches(".*X.X."));
    }

    @Test
    public void triesEachAlternative() {
        assertTrue("ab".matches("a|ab"));
        assertEquals("-b", "ab".replaceFirst("a|ab", "-"));
    }

    @Test
    public void replacesRuns() {
        assertEquals("a b c", "a \t b\nc".replaceAll("\\s+", " "));
        assertEquals("12", "a1-2".replaceAll("[^0-9]", ""));
    }

    @Test
    public void replacesEmptyMatches() {
        assertEquals("-b--", "baa".replaceAll("a*", "-"));
    }

    @Test
    public void anchors() {
        assertEquals("a a", "  a a ".replaceAll("^ +| +$", ""));
    }

    @Test
    public void dropsTrailingEmptyPieces() {
        assertArrayEquals(new String[] {"", "a", "", "b"}, ".a..b..".split("\\."));
    }

    @Test
    public void splitsUpToALimit() {
        assertArrayEquals(new String[] {"a", "b,c"}, "a,b,c".split(",", 2));
        assertArrayEquals(new String[] {"a", ""}, "a,".split(",", -1));
    }

    @Test
    public void splitsIntoCharacters() {
        assertArrayEquals(new String[] {"a", "b"}, "ab".split(""));
    }

    @Test
    public void refusesMalformedExpressions() {
        assertThrows(PatternSyntaxException.class, () -> "a".split("*"));
        assertThrows(PatternSyntaxException.class, () -> "a".matches("a[b"));
    }
}
