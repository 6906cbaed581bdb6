package io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UnsupportedEncodingException;
import org.junit.Test;

public class ReadersTest {
    @Test
    public void readsAString() throws Exception {
        Reader in = new StringReader("abc");
        char[] target = new char[3];
        assertEquals('a', in.read());
        in.mark(0);
        assertEquals(2, in.read(target));
        assertArrayEquals(new char[] {'b', 'c', 0}, target);
        in.reset();
        assertEquals(-1, in.skip(-5));
        in.close();
        assertThrows(IOException.class, () -> in.read());
    }

    @Test
    public void readsAnArray() throws Exception {
        Reader in = new CharArrayReader(new char[] {'a', 'b', 'c'}, 1, 1);
        assertEquals('b', in.read());
        assertFalse(in.ready());
    }

    @Test
    public void endsLinesInThreeWays() throws Exception {
        BufferedReader in = new BufferedReader(new StringReader("a\nb\r\n\rc"), 4);
        assertEquals("a", in.readLine());
        assertEquals("b", in.readLine());
        assertEquals("", in.readLine());
        assertEquals("c", in.readLine());
        assertNull(in.readLine());
    }

    @Test
    public void streamsItsLines() throws Exception {
        assertArrayEquals(new Object[] {"a", "b"}, new BufferedReader(new StringReader("a\nb\n")).lines().toArray());
    }

    @Test
    public void goesBackToAMark() throws Exception {
        BufferedReader in = new BufferedReader(new StringReader("ab\ncd"));
        in.mark(10);
        assertEquals("ab", in.readLine());
        in.reset();
        assertEquals('a', in.read());
    }

    @Test
    public void decodesBytes() throws Exception {
        byte[] bytes = {(byte) 0xC3, (byte) 0xA9, 10, 65};
        BufferedReader in = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8));
        assertEquals("\u00E9", in.readLine());
        assertEquals("A", in.readLine());
        assertThrows(UnsupportedEncodingException.class,
                () -> new InputStreamReader(new ByteArrayInputStream(bytes), "a b"));
    }
}
