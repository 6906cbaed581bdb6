package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class CharacterTest {
    @Test
    public void boxesShareAscii() {
        assertTrue(Character.valueOf('q') == Character.valueOf('q'));
        assertEquals(113, Character.valueOf('q').hashCode());
        assertEquals("q", Character.valueOf('q').toString());
    }

    @Test
    public void comparesByValue() {
        assertTrue(Character.compare('a', 'b') < 0);
        assertThrows(NullPointerException.class, () -> Character.valueOf('a').compareTo(null));
    }

    @Test
    public void codePointRanges() {
        assertTrue(Character.isValidCodePoint(0x10FFFF));
        assertFalse(Character.isValidCodePoint(0x110000));
        assertEquals(2, Character.charCount(0x10000));
    }

    @Test
    public void surrogatePairs() {
        assertEquals(0x1F600, Character.toCodePoint('\uD83D', '\uDE00'));
        assertEquals('\uD83D', Character.highSurrogate(0x1F600));
        assertFalse(Character.isSurrogatePair('\uDE00', '\uD83D'));
    }

    @Test
    public void encodesCodePoints() {
        assertEquals("\uD83D\uDE00", Character.toString(0x1F600));
        assertEquals('\uDE00', Character.toChars(0x1F600)[1]);
        assertThrows(IllegalArgumentException.class, () -> Character.toChars(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> Character.toChars(0x1F600, new char[1], 0));
    }

    @Test
    public void readsCodePoints() {
        assertEquals(0x1F600, Character.codePointAt("a\uD83D\uDE00", 1));
        assertEquals(0xD83D, Character.codePointBefore("a\uD83D\uDE00", 2));
        assertThrows(IndexOutOfBoundsException.class, () -> Character.codePointAt("a", 1));
    }

    @Test
    public void limitSplitsAPair() {
        assertEquals(0xD83D, Character.codePointAt(new char[] {'\uD83D', '\uDE00'}, 0, 1));
        assertThrows(NullPointerException.class, () -> Character.codePointAt((char[]) null, 0));
    }

    @Test
    public void countsCodePoints() {
        assertEquals(3, Character.codePointCount("a\uD83D\uDE00b", 0, 4));
        assertEquals(1, Character.offsetByCodePoints("a\uD83D\uDE00b", 4, -2));
        assertThrows(IndexOutOfBoundsException.class, () -> Character.offsetByCodePoints("a", 0, 2));
    }

    @Test
    public void classifiesLetters() {
        assertTrue(Character.isLetter('\u00E9'));
        assertFalse(Character.isLetter('\u00D7'));
        assertTrue(Character.isUpperCase('\u0416'));
        assertTrue(Character.isIdeographic(0x5C71));
    }

    @Test
    public void mapsCase() {
        assertEquals('Q', Character.toUpperCase('q'));
        assertEquals('\u03C9', Character.toLowerCase('\u03A9'));
        assertEquals('\u00DF', Character.toUpperCase('\u00DF'));
        assertEquals('\u01C5', Character.toTitleCase('\u01C6'));
    }

    @Test
    public void readsAndWritesDigits() {
        assertEquals(15, Character.digit('f', 16));
        assertEquals(-1, Character.digit('8', 8));
        assertEquals('b', Character.forDigit(11, 12));
        assertEquals(1, Character.getNumericValue('\u0967'));
    }

    @Test
    public void tellsSpacesApart() {
        assertTrue(Character.isWhitespace('\t'));
        assertFalse(Character.isSpaceChar('\t'));
        assertFalse(Character.isWhitespace('\u00A0'));
        assertTrue(Character.isISOControl(0x9F));
    }

    @Test
    public void identifierCharacters() {
        assertTrue(Character.isJavaIdentifierStart('$'));
        assertFalse(Character.isJavaIdentifierStart('7'));
        assertTrue(Character.isUnicodeIdentifierPart('_'));
        assertTrue(Character.isIdentifierIgnorable(0));
    }

    @Test
    public void categoriesAndDirections() {
        assertEquals(Character.MATH_SYMBOL, Character.getType('+'));
        assertEquals(Character.DIRECTIONALITY_RIGHT_TO_LEFT, Character.getDirectionality('\u05D0'));
        assertTrue(Character.isMirrored('['));
        assertFalse(Character.isDefined(0xFFFF));
    }

    @Test
    public void names() {
        assertEquals("LATIN SMALL LETTER Q", Character.getName('q'));
        assertThrows(IllegalArgumentException.class, () -> Character.getName(-1));
        assertThrows(NullPointerException.class, () -> Character.codePointOf(null));
    }

    @Test
    public void classifiesEveryScript() {
        assertEquals(Character.OTHER_LETTER, Character.getType('\u0915'));
        assertEquals(Character.NON_SPACING_MARK, Character.getType('\u0301'));
        assertEquals(Character.OTHER_SYMBOL, Character.getType(0x1F600));
        assertFalse(Character.isDefined(0x378));
        assertTrue(Character.isAlphabetic(0x93E));
        assertTrue(Character.isIdeographic(0x3007));
    }

    @Test
    public void mapsCaseBeyondLatin() {
        assertEquals('\u1C90', Character.toUpperCase('\u10D0'));
        assertEquals('\u10D0', Character.toTitleCase('\u10D0'));
        assertEquals('k', Character.toLowerCase('\u212A'));
        assertEquals(0x1E922, Character.toLowerCase(0x1E900));
        assertTrue(Character.isUpperCase('\u24B6'));
    }

    @Test
    public void readsNumbersOfEveryScript() {
        assertEquals(100000, Character.getNumericValue('\u2188'));
        assertEquals(-2, Character.getNumericValue('\u2153'));
        assertEquals(7, Character.digit(0x104A7, 8));
        assertEquals(-1, Character.digit(0x104A7, 7));
    }

    @Test
    public void knowsDirectionsAndMirrors() {
        assertEquals(Character.DIRECTIONALITY_ARABIC_NUMBER, Character.getDirectionality('\u0661'));
        assertEquals(Character.DIRECTIONALITY_POP_DIRECTIONAL_ISOLATE, Character.getDirectionality('\u2069'));
        assertTrue(Character.isMirrored('\u2208'));
    }
}
