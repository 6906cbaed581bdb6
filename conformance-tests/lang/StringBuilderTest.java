package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class StringBuilderTest {
    @Test
    public void startsWithSpareRoom() {
        assertEquals(16, new StringBuilder().capacity());
        assertEquals(3, new StringBuilder(3).capacity());
        assertEquals(18, new StringBuilder("ab").capacity());
        assertTrue(new StringBuilder().isEmpty());
    }

    @Test
    public void refusesBadConstructorArguments() {
        assertThrows(NegativeArraySizeException.class, () -> new StringBuilder(-1));
        assertThrows(NullPointerException.class, () -> new StringBuilder((String) null));
        assertThrows(NullPointerException.class, () -> new StringBuilder((CharSequence) null));
    }

    @Test
    public void appendsValues() {
        StringBuilder text = new StringBuilder();
        assertSame(text, text.append(1).append(' ').append(true).append(-2L).append(0.5).append(1.5f));
        assertEquals("1 true-20.51.5", text.toString());
    }

    @Test
    public void appendsNullAsAWord() {
        StringBuilder text = new StringBuilder().append((String) null).append((Object) null);
        assertEquals("nullnullul", text.append((CharSequence) null, 1, 3).toString());
        assertThrows(NullPointerException.class, () -> text.append((char[]) null));
    }

    @Test
    public void appendsWhatAnObjectSays() {
        Object thing = new Object() {
            @Override
            public String toString() {
                return "thing";
            }
        };
        assertEquals("thing-thing", new StringBuilder("-").append(thing).insert(0, thing).toString());
    }

    @Test
    public void appendsItself() {
        StringBuilder text = new StringBuilder("ab");
        assertEquals("abab", text.append(text).toString());
    }

    @Test
    public void readsAnyCharSequence() {
        CharSequence letters = new CharSequence() {
            public int length() {
                return 3;
            }
            public char charAt(int index) {
                return (char) ('a' + index);
            }
            public CharSequence subSequence(int begin, int end) {
                return "abc".substring(begin, end);
            }
        };
        assertEquals("bcabcabc", new StringBuilder(letters).append(letters).insert(0, letters, 1, 3).toString());
        assertTrue("abc".contentEquals(letters));
        assertTrue(CharSequence.compare(letters, new StringBuilder("abd")) < 0);
    }

    @Test
    public void servesAsAppendable() throws Exception {
        Appendable sink = new StringBuilder();
        sink.append('a').append("bc").append("xdx", 1, 2);
        assertEquals("abcd", sink.toString());
    }

    @Test
    public void inserts() {
        StringBuilder text = new StringBuilder("ad").insert(1, new char[] {'x', 'b', 'c'}, 1, 2).insert(4, 7);
        assertEquals("abcd7", text.toString());
        assertThrows(IndexOutOfBoundsException.class, () -> text.insert(6, 'x'));
    }

    @Test
    public void deletesAndReplacesUpToTheEnd() {
        StringBuilder text = new StringBuilder("abcdef");
        assertEquals("bcd", text.delete(4, 99).deleteCharAt(0).toString());
        assertEquals("bxyz", text.replace(1, 99, "xyz").toString());
        assertThrows(StringIndexOutOfBoundsException.class, () -> text.delete(5, 9));
    }

    @Test
    public void padsWithNullCharacters() {
        StringBuilder text = new StringBuilder("abc");
        text.setLength(1);
        text.setLength(3);
        text.setCharAt(2, 'z');
        assertEquals("a\0z", text.toString());
    }

    @Test
    public void doublesItsCapacity() {
        StringBuilder text = new StringBuilder(4);
        text.ensureCapacity(5);
        assertEquals(10, text.capacity());
        text.ensureCapacity(40);
        assertEquals(40, text.capacity());
    }

    @Test
    public void keepsPairsWhenReversed() {
        StringBuilder text = new StringBuilder("a").appendCodePoint(0x10400).append('b').reverse();
        assertEquals("b\uD801\uDC00a", text.toString());
        assertEquals(0x10400, text.codePointBefore(3));
        assertEquals(3, text.codePointCount(0, 4));
    }

    @Test
    public void searchesAndCopies() {
        StringBuilder text = new StringBuilder("banana");
        assertEquals(3, text.indexOf("an", 2));
        assertEquals(3, text.lastIndexOf("ana"));
        assertEquals("nan", text.subSequence(2, 5));
        char[] target = {'-', '-', '-'};
        text.getChars(0, 2, target, 1);
        assertEquals("-ba", new String(target));
    }

    @Test
    public void comparesByTextButEqualsByIdentity() {
        StringBuilder text = new StringBuilder("a");
        assertEquals(0, text.compareTo(new StringBuilder("a")));
        assertFalse(text.equals(new StringBuilder("a")));
        assertEquals("a", new String(text));
    }

    @Test
    public void growsLong() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 1000; i++) {
            text.append(i % 10);
        }
        assertEquals(1000, text.toString().length());
    }
}
