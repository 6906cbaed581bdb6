package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class StringBufferTest {
    @Test
    public void startsWithSpareRoom() {
        assertEquals(16, new StringBuffer().capacity());
        assertEquals(3, new StringBuffer(3).capacity());
        assertEquals(18, new StringBuffer("ab").capacity());
        assertTrue(new StringBuffer().isEmpty());
    }

    @Test
    public void refusesBadConstructorArguments() {
        assertThrows(NegativeArraySizeException.class, () -> new StringBuffer(-1));
        assertThrows(NullPointerException.class, () -> new StringBuffer((String) null));
        assertThrows(NullPointerException.class, () -> new StringBuffer((CharSequence) null));
    }

    @Test
    public void appendsValues() {
        StringBuffer text = new StringBuffer();
        assertSame(text, text.append(1).append(' ').append(true).append(-2L).append(0.5).append(1.5f));
        assertEquals("1 true-20.51.5", text.toString());
    }

    @Test
    public void appendsNullAsAWord() {
        StringBuffer text = new StringBuffer().append((String) null).append((Object) null);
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
        assertEquals("thing-thing", new StringBuffer("-").append(thing).insert(0, thing).toString());
    }

    @Test
    public void appendsItself() {
        StringBuffer text = new StringBuffer("ab");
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
        assertEquals("bcabcabc", new StringBuffer(letters).append(letters).insert(0, letters, 1, 3).toString());
        assertTrue("abc".contentEquals(letters));
        assertTrue(CharSequence.compare(letters, new StringBuffer("abd")) < 0);
    }

    @Test
    public void servesAsAppendable() throws Exception {
        Appendable sink = new StringBuffer();
        sink.append('a').append("bc").append("xdx", 1, 2);
        assertEquals("abcd", sink.toString());
    }

    @Test
    public void inserts() {
        StringBuffer text = new StringBuffer("ad").insert(1, new char[] {'x', 'b', 'c'}, 1, 2).insert(4, 7);
        assertEquals("abcd7", text.toString());
        assertThrows(IndexOutOfBoundsException.class, () -> text.insert(6, 'x'));
    }

    @Test
    public void deletesAndReplacesUpToTheEnd() {
        StringBuffer text = new StringBuffer("abcdef");
        assertEquals("bcd", text.delete(4, 99).deleteCharAt(0).toString());
        assertEquals("bxyz", text.replace(1, 99, "xyz").toString());
        assertThrows(StringIndexOutOfBoundsException.class, () -> text.delete(5, 9));
    }

    @Test
    public void padsWithNullCharacters() {
        StringBuffer text = new StringBuffer("abc");
        text.setLength(1);
        text.setLength(3);
        text.setCharAt(2, 'z');
        assertEquals("a\0z", text.toString());
    }

    @Test
    public void doublesItsCapacity() {
        StringBuffer text = new StringBuffer(4);
        text.ensureCapacity(5);
        assertEquals(10, text.capacity());
        text.ensureCapacity(40);
        assertEquals(40, text.capacity());
    }

    @Test
    public void keepsPairsWhenReversed() {
        StringBuffer text = new StringBuffer("a").appendCodePoint(0x10400).append('b').reverse();
        assertEquals("b\uD801\uDC00a", text.toString());
        assertEquals(0x10400, text.codePointBefore(3));
        assertEquals(3, text.codePointCount(0, 4));
    }

    @Test
    public void searchesAndCopies() {
        StringBuffer text = new StringBuffer("banana");
        assertEquals(3, text.indexOf("an", 2));
        assertEquals(3, text.lastIndexOf("ana"));
        assertEquals("nan", text.subSequence(2, 5));
        char[] target = {'-', '-', '-'};
        text.getChars(0, 2, target, 1);
        assertEquals("-ba", new String(target));
    }

    @Test
    public void comparesByTextButEqualsByIdentity() {
        StringBuffer text = new StringBuffer("a");
        assertEquals(0, text.compareTo(new StringBuffer("a")));
        assertFalse(text.equals(new StringBuffer("a")));
        assertEquals("a", new String(text));
    }

    @Test
    public void growsLong() {
        StringBuffer text = new StringBuffer();
        for (int i = 0; i < 1000; i++) {
            text.append(i % 10);
        }
        assertEquals(1000, text.toString().length());
    }
}
