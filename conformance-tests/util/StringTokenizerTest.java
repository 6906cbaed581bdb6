package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Enumeration;
import java.util.NoSuchElementException;
import java.util.StringTokenizer;
import org.junit.Test;

public class StringTokenizerTest {
    @Test
    public void splitsAtWhiteSpace() {
        StringTokenizer tokens = new StringTokenizer(" one\ttwo\n");
        assertEquals("one", tokens.nextToken());
        assertEquals("two", tokens.nextToken());
        assertFalse(tokens.hasMoreTokens());
    }

    @Test
    public void hasNoEmptyTokens() {
        assertEquals(2, new StringTokenizer(",a,,b,", ",").countTokens());
    }

    @Test
    public void returnsEachDelimiter() {
        StringTokenizer tokens = new StringTokenizer("a,,", ",", true);
        assertEquals(3, tokens.countTokens());
        assertEquals("a", tokens.nextToken());
        assertEquals(",", tokens.nextToken());
    }

    @Test
    public void keepsNewDelimiters() {
        StringTokenizer tokens = new StringTokenizer("a b;c d");
        tokens.nextToken();
        assertEquals(" b", tokens.nextToken(";"));
        assertEquals("c d", tokens.nextToken());
    }

    @Test
    public void endsWithAnException() {
        assertThrows(NoSuchElementException.class, () -> new StringTokenizer("  ").nextToken());
    }

    @Test
    public void takesAllWithoutDelimiters() {
        assertEquals("a b", new StringTokenizer("a b", "").nextToken());
    }

    @Test
    public void refusesANullString() {
        assertThrows(NullPointerException.class, () -> new StringTokenizer(null));
    }

    @Test
    public void noticesNullDelimitersLate() {
        StringTokenizer tokens = new StringTokenizer("a", null);
        assertThrows(NullPointerException.class, () -> tokens.nextToken());
    }

    @Test
    public void splitsAtCodePoints() {
        assertEquals(2, new StringTokenizer("a\uD801\uDC00b\uD801\uDC01c", "\uD801\uDC00").countTokens());
    }

    @Test
    public void servesAsEnumeration() {
        Enumeration<Object> tokens = new StringTokenizer("a");
        assertTrue(tokens.hasMoreElements());
        assertEquals("a", tokens.nextElement());
    }
}
