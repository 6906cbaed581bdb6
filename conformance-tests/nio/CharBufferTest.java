package nio;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.CharBuffer;
import org.junit.Test;

public class CharBufferTest {
    @Test
    public void isTheTextThatRemains() throws Exception {
        CharBuffer buffer = CharBuffer.wrap("abcd", 1, 4);
        assertEquals('b', buffer.get());
        assertEquals("cd", buffer.toString());
        assertEquals('d', buffer.charAt(1));
        assertTrue(buffer.isReadOnly());
    }

    @Test
    public void takesText() throws Exception {
        assertEquals("abc", CharBuffer.allocate(4).put("ab").append('c').flip().toString());
    }
}
