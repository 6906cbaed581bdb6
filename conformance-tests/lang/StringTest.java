package lang;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.UnsupportedEncodingException;
import org.junit.Test;

public class StringTest {
    /** U+1D11E, which takes a surrogate pair. */
    private static final String CLEF = "\uD834\uDD1E";

    @Test
    public void constructsFromNothingAndFromAString() {
        assertEquals("", new String());
        assertEquals("fig", new String("fig"));
        assertNotSame("fig", new String("fig"));
        assertThrows(NullPointerException.class, () -> new String((String) null));
    }

    @Test
    public void constructorCopiesItsCharacters() {
        char[] chars = {'p', 'e', 'a', 'r'};
        String whole = new String(chars);
        chars[0] = 'b';
        assertEquals("pear", whole);
        assertEquals("ea", new String(chars, 1, 2));
    }

    @Test
    public void constructorChecksItsRange() {
        assertEquals("", new String(new char[2], 2, 0));
        assertThrows(IndexOutOfBoundsException.class, () -> new String(new char[2], 1, Integer.MAX_VALUE));
        assertThrows(IndexOutOfBoundsException.class, () -> new String(new char[2], -1, 1));
        assertThrows(NullPointerException.class, () -> new String((char[]) null, 0, 0));
    }

    @Test
    public void constructsFromCodePoints() {
        assertEquals("x" + CLEF, new String(new int[] {'x', 0x1D11E}, 0, 2));
        assertThrows(IllegalArgumentException.class, () -> new String(new int[] {0x110000}, 0, 1));
    }

    @Test
    public void constructsFromBytesAndAHighByte() {
        assertEquals("\u0141\u01FF", new String(new byte[] {0x41, -1}, 0x301));
        assertEquals("B", new String(new byte[] {65, 66}, 0, 1, 1));
    }

    @Test
    public void decodesStandardCharsets() throws UnsupportedEncodingException {
        byte[] bytes = {(byte) 0xC3, (byte) 0xA9};
        assertEquals("\u00E9", new String(bytes, "UTF-8"));
        assertEquals("\u00A9", new String(bytes, 1, 1, "iso-8859-1"));
        assertEquals("\uA9C3", new String(bytes, "UTF-16LE"));
    }

    @Test
    public void encodesStandardCharsets() throws UnsupportedEncodingException {
        assertArrayEquals(new byte[] {-16, -99, -124, -98}, CLEF.getBytes("UTF-8"));
        assertArrayEquals(new byte[] {'a', '?'}, ("a" + CLEF).getBytes("US-ASCII"));
        assertArrayEquals(new byte[] {-2, -1, 0, 65}, "A".getBytes("UTF-16"));
    }

    @Test
    public void rejectsBadCharsetNames() {
        assertThrows(UnsupportedEncodingException.class, () -> "a".getBytes("no such name"));
        assertThrows(NullPointerException.class, () -> "a".getBytes((String) null));
    }

    @Test
    public void lengthAndCharAt() {
        assertEquals(2, CLEF.length());
        assertTrue("".isEmpty());
        assertEquals('g', "fig".charAt(2));
        assertThrows(IndexOutOfBoundsException.class, () -> "fig".charAt(3));
    }

    @Test
    public void readsCodePoints() {
        assertEquals(0x1D11E, CLEF.codePointAt(0));
        assertEquals(0xDD1E, CLEF.codePointAt(1));
        assertEquals(0x1D11E, CLEF.codePointBefore(2));
        assertThrows(IndexOutOfBoundsException.class, () -> CLEF.codePointBefore(0));
    }

    @Test
    public void countsCodePoints() {
        String text = "a" + CLEF + "b";
        assertEquals(3, text.codePointCount(0, 4));
        assertEquals(3, text.offsetByCodePoints(0, 2));
        assertEquals(1, text.offsetByCodePoints(4, -2));
        assertThrows(IndexOutOfBoundsException.class, () -> text.offsetByCodePoints(0, 4));
    }

    @Test
    public void getCharsWritesOnlyItsRange() {
        char[] target = {'-', '-', '-', '-'};
        "plum".getChars(1, 3, target, 1);
        assertArrayEquals("-lu-".toCharArray(), target);
    }

    @Test
    public void getCharsChecksItsArguments() {
        assertThrows(IndexOutOfBoundsException.class, () -> "plum".getChars(3, 2, new char[4], 0));
        assertThrows(IndexOutOfBoundsException.class, () -> "plum".getChars(0, 4, new char[4], 1));
        assertThrows(NullPointerException.class, () -> "plum".getChars(0, 0, null, 0));
    }

    @Test
    public void getBytesKeepsTheLowHalves() {
        byte[] target = new byte[3];
        "\u0141b".getBytes(0, 2, target, 1);
        assertArrayEquals(new byte[] {0, 0x41, 0x62}, target);
    }

    @Test
    public void equality() {
        assertTrue("fig".equals(new String("fig")));
        assertFalse("fig".equals(null));
        assertTrue("fig".contentEquals("fig"));
        assertTrue("Fig".equalsIgnoreCase("fIG"));
        assertFalse("[".equalsIgnoreCase("{"));
    }

    @Test
    public void hashCodeWraps() {
        assertEquals(0, "".hashCode());
        assertEquals(97 * 31 + 98, "ab".hashCode());
        assertEquals(Integer.MIN_VALUE, "polygenelubricants".hashCode());
    }

    @Test
    public void ordering() {
        assertEquals(-2, "ant".compareTo("cat"));
        assertEquals(3, "figure".compareTo("fig"));
        assertTrue("a".compareToIgnoreCase("B") < 0);
        assertEquals(0, CharSequence.compare("a", "a"));
        assertThrows(NullPointerException.class, () -> "a".compareTo(null));
    }

    @Test
    public void regionMatches() {
        assertTrue("banana".regionMatches(1, "cane", 1, 2));
        assertTrue("banana".regionMatches(true, 1, "CANE", 1, 2));
        assertTrue("a".regionMatches(0, "b", 0, -1));
        assertFalse("a".regionMatches(1, "a", 1, Integer.MAX_VALUE));
    }

    @Test
    public void prefixesAndSuffixes() {
        assertTrue("banana".startsWith("nan", 2));
        assertFalse("banana".startsWith("", 7));
        assertTrue("banana".endsWith("ana"));
        assertThrows(NullPointerException.class, () -> "banana".startsWith(null));
    }

    @Test
    public void findsCharacters() {
        assertEquals(3, "banana".indexOf('a', 2));
        assertEquals(5, "banana".lastIndexOf('a'));
        assertEquals(-1, "banana".lastIndexOf('b', -1));
        assertEquals(1, ("a" + CLEF).indexOf(0x1D11E));
    }

    @Test
    public void findsStrings() {
        assertEquals(1, "banana".indexOf("ana"));
        assertEquals(3, "banana".lastIndexOf("ana"));
        assertEquals(6, "banana".indexOf("", 99));
        assertFalse("banana".contains("nab"));
        assertThrows(NullPointerException.class, () -> "banana".contains(null));
    }

    @Test
    public void substrings() {
        assertEquals("nana", "banana".substring(2));
        assertEquals("", "banana".substring(6, 6));
        assertEquals("an", "banana".subSequence(1, 3));
        assertThrows(IndexOutOfBoundsException.class, () -> "banana".substring(3, 2));
    }

    @Test
    public void concatAndRepeat() {
        assertEquals("figs", "fig".concat("s"));
        assertSame("fig", "fig".concat(""));
        assertEquals("ababab", "ab".repeat(3));
        assertThrows(IllegalArgumentException.class, () -> "ab".repeat(-1));
    }

    @Test
    public void replaces() {
        assertEquals("bonono", "banana".replace('a', 'o'));
        assertSame("fig", "fig".replace('a', 'o'));
        assertEquals("b-na", "banana".replace("ana", "-"));
        assertEquals("-a-b-", "ab".replace("", "-"));
    }

    @Test
    public void literalRegularExpressions() {
        assertTrue("fig".matches("fig"));
        assertEquals("b-ana", "banana".replaceFirst("an", "-"));
        assertEquals("b--a", "banana".replaceAll("an", "-"));
        assertThrows(NullPointerException.class, () -> "fig".matches(null));
    }

    @Test
    public void splits() {
        assertArrayEquals(new String[] {"", "a", "", "b"}, ",a,,b,,".split(","));
        assertArrayEquals(new String[] {"a", "b,c"}, "a,b,c".split(",", 2));
        assertEquals(3, ",,".split(",", -1).length);
        assertEquals(1, "".split(",").length);
    }

    @Test
    public void joins() {
        assertEquals("a, null, c", String.join(", ", "a", null, "c"));
        assertEquals("", String.join("-"));
        assertThrows(NullPointerException.class, () -> String.join(null, "a"));
    }

    @Test
    public void changesCase() {
        assertEquals("pear 1", "PeAr 1".toLowerCase());
        assertEquals("PEAR{", "pEar{".toUpperCase());
    }

    @Test
    public void trimsAndStrips() {
        assertEquals("a b", "\0 a b\t".trim());
        assertEquals("\0 a", "\0 a\u2003".strip());
        assertEquals("a ", " a ".stripLeading());
        assertEquals(" a", " a ".stripTrailing());
        assertFalse("\u00A0".isBlank());
    }

    @Test
    public void indents() {
        assertEquals("  a\n  b\n", "a\r\nb".indent(2));
        assertEquals("a\n b\n", " a\n   b".indent(-2));
        assertEquals("a\n\n b", "  a \n\n   b".stripIndent());
    }

    @Test
    public void translatesEscapes() {
        assertEquals("a\t A", "a\\t\\s\\101".translateEscapes());
        assertThrows(IllegalArgumentException.class, () -> "\\q".translateEscapes());
    }

    @Test
    public void internGivesOneObject() {
        assertSame(new String("fig").intern(), new String("fig").intern());
        assertEquals("fig", new String("fig").intern());
    }

    @Test
    public void formatsPlainValues() {
        assertEquals("fig: 5%", String.format("%s: %s%%", "fig", 5));
        assertEquals("null", "%s".formatted((Object) null));
    }

    @Test
    public void valueOfPrimitives() {
        assertEquals("true", String.valueOf(true));
        assertEquals("x", String.valueOf('x'));
        assertEquals("-9223372036854775808", String.valueOf(Long.MIN_VALUE));
        assertEquals("1.5", String.valueOf(1.5));
    }

    @Test
    public void valueOfObjectsAndArrays() {
        assertEquals("null", String.valueOf((Object) null));
        assertEquals("7", String.valueOf(Integer.valueOf(7)));
        assertEquals("b", String.copyValueOf(new char[] {'a', 'b'}, 1, 1));
        assertThrows(NullPointerException.class, () -> String.valueOf((char[]) null));
    }

    @Test
    public void servesAsACharSequence() {
        CharSequence text = "plum";
        assertFalse(text.isEmpty());
        assertEquals('u', text.subSequence(1, 3).charAt(1));
        assertSame(text, text.toString());
    }

    @Test
    public void passesItselfToAFunction() {
        assertEquals("abab", "ab".transform(text -> text + text));
    }
}
