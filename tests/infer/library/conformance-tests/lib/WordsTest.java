package lib;

import static org.junit.Assert.*;

import java.nio.ByteBuffer;
import org.junit.Test;

/** Each testOk passes, and its twin testBad fails. */
public class WordsTest {
    @Test
    public void testOkChain() {
        assertEquals("abcd", Words.key("a-b. cade"));
    }

    @Test
    public void testBadChain() {
        assertEquals("bcd", Words.key("a-b. cade"));
    }

    @Test
    public void testOkBytes() {
        assertEquals(7 * 31 ^ 'a', Words.mixText("a"));
    }

    @Test
    public void testBadBytes() {
        assertEquals(7 * 31 ^ 0xE9, Words.mixText("\u00e9"));
    }

    @Test
    public void testOkBuffer() {
        assertEquals(7 * 31 ^ 2, Words.mixRest(ByteBuffer.wrap(new byte[] {1, 2}, 1, 1)));
    }

    @Test
    public void testBadBuffer() {
        assertEquals(7 * 31 ^ 1, Words.mixRest(ByteBuffer.wrap(new byte[] {1, 2}, 1, 1)));
    }
}
