package io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.Test;

public class WritersTest {
    private static class Collecting extends Writer {
        String text = "";

        @Override
        public void write(char[] chars, int offset, int length) {
            text += new String(chars, offset, length);
        }

        @Override
        public void flush() throws IOException {
            throw new IOException();
        }

        @Override
        public void close() {
        }
    }

    @Test
    public void collectsText() throws Exception {
        StringWriter out = new StringWriter();
        out.append('a').append(null).write("xyz", 1, 1);
        assertEquals("anully", out.toString());
        assertEquals(6, out.getBuffer().length());
    }

    @Test
    public void collectsCharacters() throws Exception {
        CharArrayWriter out = new CharArrayWriter(1);
        out.append("ab").write('c');
        assertEquals("abc", out.toString());
    }

    @Test
    public void writesThroughTheSubclass() throws Exception {
        Collecting out = new Collecting();
        out.append("ab").write('c');
        assertEquals("abc", out.text);
    }

    @Test
    public void printsIntoAWriterAtOnce() throws Exception {
        StringWriter sink = new StringWriter();
        PrintWriter out = new PrintWriter(sink);
        out.print(1);
        out.printf("<%s>", "a");
        out.println(true);
        assertEquals("1<a>true" + System.lineSeparator(), sink.toString());
    }

    @Test
    public void notesAFailure() throws Exception {
        assertTrue(new PrintWriter(new Collecting()).checkError());
        assertFalse(new PrintWriter(new StringWriter()).checkError());
    }

    @Test
    public void printsIntoAStreamWhenFlushed() throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        PrintWriter out = new PrintWriter(sink);
        out.print("ab".repeat(40));
        assertEquals(0, sink.size());
        out.flush();
        assertEquals("ab".repeat(40), sink.toString());
    }

    @Test
    public void printsLinesIntoAStream() throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(sink);
        out.println("a");
        assertEquals("a" + System.lineSeparator(), sink.toString());
    }

    @Test
    public void marksTheByteOrderOnce() throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(sink, UTF_16)) {
            out.write("a");
            out.flush();
            out.write("b");
        }
        assertArrayEquals(new byte[] {-2, -1, 0, 97, 0, 98}, sink.toByteArray());
    }

    @Test
    public void printsToTheConsole() throws Exception {
        System.out.print("");
        System.err.printf("%s", "");
        PrintWriter out = new PrintWriter(System.out);
        out.print("");
        out.flush();
    }
}
