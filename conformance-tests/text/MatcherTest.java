package text;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ConcurrentModificationException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;

public class MatcherTest {
    private static Matcher matcher(String regex, String text) {
        return Pattern.compile(regex).matcher(text);
    }

    @Test
    public void findsEachMatchWithItsGroups() {
        Matcher matcher = matcher("(?<key>\\w+)(=\\d)?", "a=1 bc");
        assertEquals(2, matcher.groupCount());
        assertTrue(matcher.find());
        assertEquals("a=1", matcher.group());
        assertEquals(1, matcher.start(2));
        assertTrue(matcher.find());
        assertEquals("bc", matcher.group("key"));
        assertEquals(6, matcher.end("key"));
        assertNull(matcher.group(2));
        assertEquals(-1, matcher.end(2));
        assertFalse(matcher.find());
    }

    @Test
    public void aRepeatedGroupKeepsItsLastRound() {
        Matcher matcher = matcher("(a(b)?)+", "aba");
        assertTrue(matcher.matches());
        assertEquals("a", matcher.group(1));
        assertEquals("b", matcher.group(2));
    }

    @Test
    public void refusesQuestionsThatHaveNoAnswer() {
        Matcher matcher = matcher("a", "ab");
        assertThrows(IllegalStateException.class, matcher::start);
        assertTrue(matcher.lookingAt());
        assertThrows(IndexOutOfBoundsException.class, () -> matcher.group(1));
        assertThrows(IllegalArgumentException.class, () -> matcher.group("name"));
        assertThrows(IndexOutOfBoundsException.class, () -> matcher.find(3));
    }

    @Test
    public void startsAgain() {
        Matcher matcher = matcher("a", "aba");
        assertTrue(matcher.find(1));
        assertEquals(2, matcher.start());
        assertTrue(matcher.reset().find());
        assertTrue(matcher.usePattern(Pattern.compile(".")).find());
        assertEquals("b", matcher.group());
        assertTrue(matcher.reset(new StringBuilder("c")).matches());
    }

    @Test
    public void keepsToItsRegion() {
        Matcher matcher = matcher("^b+$", "abbc").region(1, 3);
        assertTrue(matcher.find());
        assertEquals(1, matcher.start());
        assertEquals(3, matcher.regionEnd());
        assertTrue(matcher.hasAnchoringBounds());
        assertTrue(matcher.useTransparentBounds(true).hasTransparentBounds());
    }

    @Test
    public void expandsReplacements() {
        assertEquals("1=a $", matcher("(?<key>\\w)=(\\d)", "a=1").replaceAll("$2=${key} \\$"));
        assertEquals("a0b", matcher("(\\w)", "ab").replaceFirst("$10"));
        assertEquals("$\\", matcher("a", "a").replaceAll(Matcher.quoteReplacement("$\\")));
    }

    @Test
    public void refusesABadReplacementOnlyIfItMatches() {
        assertThrows(IllegalArgumentException.class, () -> matcher("a", "a").replaceAll("$"));
        assertThrows(IndexOutOfBoundsException.class, () -> matcher("a", "a").replaceAll("$1"));
        assertEquals("b", matcher("a", "b").replaceAll("$"));
    }

    @Test
    public void appendsPieceByPiece() {
        Matcher matcher = matcher("\\d", "a1b2c");
        StringBuffer result = new StringBuffer();
        while (matcher.find()) {
            matcher.appendReplacement(result, "<$0>");
        }
        assertEquals("a<1>b<2>c", matcher.appendTail(result).toString());
    }

    @Test
    public void replacesByAFunction() {
        assertEquals("0b2", matcher("a", "aba").replaceAll(match -> "" + match.start()));
        assertEquals("aaba", matcher("a", "aba").replaceFirst(match -> match.group() + "a"));
        Matcher matcher = matcher("a", "a");
        assertThrows(ConcurrentModificationException.class, () -> matcher.replaceAll(it -> "" + matcher.find(0)));
    }

    @Test
    public void aResultOutlivesTheMatch() {
        Matcher matcher = matcher("\\d", "1 2");
        matcher.find();
        MatchResult first = matcher.toMatchResult();
        matcher.find();
        assertEquals("1", first.group());
        assertArrayEquals(new Object[] {"1", "2"}, matcher.reset().results().map(MatchResult::group).toArray());
    }
}
