package lang;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.util.stream.IntStream;
import org.junit.Test;

public class TextStreamTest {
    @Test
    public void linesEndAtEachKindOfTerminator() {
        assertArrayEquals(new Object[] {"a", "b", "", "c"}, "a\r\nb\r\rc\n".lines().toArray());
        assertEquals(0, "".lines().count());
    }

    @Test
    public void codePointsJoinPairs() {
        assertArrayEquals(new int[] {'a', 0x1F600, 0xD83D}, "a\uD83D\uDE00\uD83D".codePoints().toArray());
        assertEquals(2, new StringBuffer("\uD83D\uDE00b").codePoints().count());
    }

    @Test
    public void aBuilderIsReadWhenItsStreamRuns() {
        StringBuilder builder = new StringBuilder("a");
        IntStream chars = builder.chars();
        builder.append('b');
        assertArrayEquals(new int[] {'a', 'b'}, chars.toArray());
    }

    @Test
    public void anySequenceGivesItsCharacters() {
        CharSequence digits = new CharSequence() {
            public int length() {
                return 3;
            }

            public char charAt(int index) {
                return (char) ('0' + index);
            }

            public CharSequence subSequence(int start, int end) {
                throw new UnsupportedOperationException();
            }
        };
        assertEquals(3, digits.chars().map(c -> c - '0').sum());
        assertEquals(3, digits.codePoints().count());
    }
}
