package text;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.Test;

public class PatternTest {
    @Test
    public void keepsItsSourceAndFlags() {
        Pattern pattern = Pattern.compile("a+", Pattern.DOTALL);
        assertEquals("a+", pattern.pattern());
        assertEquals("a+", pattern.toString());
        assertEquals(Pattern.DOTALL, pattern.flags());
    }

    @Test
    public void refusesBadArguments() {
        assertThrows(NullPointerException.class, () -> Pattern.compile(null));
        assertThrows(IllegalArgumentException.class, () -> Pattern.compile("a", 0x200));
        assertThrows(NullPointerException.class, () -> Pattern.compile("a").matcher(null));
    }

    @Test
    public void refusesBadSyntax() {
        for (String regex : new String[] {"(a", "a)", "[a", "[b-a]", "a**", "a{2,1}", "{x}", "\\y", "\\k<n>", "(?z)"}) {
            assertThrows(PatternSyntaxException.class, () -> Pattern.compile(regex));
        }
    }

    @Test
    public void quantifiersAreGreedyLazyOrPossessive() {
        assertEquals("-", "<a><b>".replaceAll("<.*>", "-"));
        assertEquals("--", "<a><b>".replaceAll("<.*?>", "-"));
        assertFalse(Pattern.matches("a*+a", "aaa"));
        assertTrue(Pattern.matches("(?:ab|a){2,3}b", "abaab"));
        assertFalse(Pattern.matches("(?>ab|a)b", "ab"));
    }

    @Test
    public void classesNestAndIntersect() {
        assertEquals("aei", "abcdefghi".replaceAll("[a-z&&[^aei]]", ""));
        assertEquals("e", "ae]n".replaceAll("[]a-d[m-p]]", ""));
    }

    @Test
    public void knowsProperties() {
        assertTrue(Pattern.matches("\\p{Upper}\\p{Punct}\\P{Digit}\\p{XDigit}", "A!xf"));
        assertTrue(Pattern.matches("\\p{Lu}\\pL\\p{IsSc}", "\u00C9\u03B1\u20AC"));
        assertEquals("ea", "e\u0301a\u0300\u0302".replaceAll("\\p{InCombiningDiacriticalMarks}+", ""));
    }

    @Test
    public void compilesWhatItCannotMatch() {
        assertEquals(1, Pattern.compile("\\G(\\p{javaJavaIdentifierStart}\\X)").matcher("").groupCount());
    }

    @Test
    public void anchorsAndBoundaries() {
        assertEquals("|ab| |c|", "ab c".replaceAll("\\b", "|"));
        assertEquals(">a\r\n>b\n", "a\r\nb\n".replaceAll("(?m)^", ">"));
        assertEquals("a<\r\nb<\n<", "a\r\nb\n".replaceAll("(?m)$", "<"));
    }

    @Test
    public void looksAround() {
        assertEquals("1,234,567", "1234567".replaceAll("(?<=\\d)(?=(?:\\d{3})+$)", ","));
        assertEquals("ab c-", "ab cb".replaceAll("(?<!a)b(?!c)", "-"));
    }

    @Test
    public void refersBack() {
        assertEquals("abc", "aabccc".replaceAll("(.)\\1+", "$1"));
        assertTrue(Pattern.matches("(?i)(?<word>\\w+) \\k<word>", "the The"));
    }

    @Test
    public void quotes() {
        assertEquals("\\Qa.b\\E", Pattern.quote("a.b"));
        assertTrue(Pattern.matches(Pattern.quote("1\\E+("), "1\\E+("));
        assertFalse(Pattern.compile("a.", Pattern.LITERAL).matcher("ab").matches());
    }

    @Test
    public void followsFlags() {
        assertTrue(Pattern.compile("a.[b-c]", Pattern.CASE_INSENSITIVE | Pattern.DOTALL).matcher("A\nB").matches());
        assertFalse(Pattern.matches("(?i:a)b", "AB"));
        assertTrue(Pattern.matches("(?x) a + # some\n b", "aab"));
        assertTrue(Pattern.matches("(?d).", "\r"));
    }

    @Test
    public void passesOverSurrogatesThatItCannotMatch() {
        assertEquals("\uD83D\uDE00_a", "\uD83D\uDE00  a".replaceAll("\\s+", "_"));
    }

    @Test
    public void splits() {
        Pattern comma = Pattern.compile("\\s*,\\s*");
        assertArrayEquals(new String[] {"a", "b"}, comma.split("a , b,,"));
        assertArrayEquals(new String[] {"a", "b,c"}, comma.split(new StringBuilder("a,b,c"), 2));
        assertArrayEquals(new Object[] {"", "a"}, comma.splitAsStream(",a,").toArray());
    }

    @Test
    public void servesAsAPredicate() {
        assertTrue(Pattern.compile("b").asPredicate().test("abc"));
        assertFalse(Pattern.compile("b").asMatchPredicate().test("abc"));
    }

    @Test
    public void describesASyntaxError() {
        PatternSyntaxException error = new PatternSyntaxException("Odd", "ab", 1);
        assertEquals("Odd", error.getDescription());
        assertEquals("ab", error.getPattern());
        assertEquals(1, error.getIndex());
        String newline = System.lineSeparator();
        assertEquals("Odd near index 1" + newline + "ab" + newline + " ^", error.getMessage());
    }
}
