import java.io.*;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** Streams with something in them, and subclasses that show how the library calls them. */
public final class IoSamples {
    private IoSamples() { }

    public static ByteArrayInputStream someBytes(byte last) {
        return new ByteArrayInputStream(new byte[] {0, 2, 'a', '\n', '\r', '\n', 'b', 1, 0, last});
    }

    public static StringReader someLines(char last) { return new StringReader("a\r\nbc\r\rd\n" + last); }
    public static ByteBuffer someBuffer(byte b) { return ByteBuffer.wrap(new byte[] {1, -2, 3, 4, 5, 6, 7, 8, b}); }
    public static CharBuffer someCharBuffer(char last) { return CharBuffer.wrap(new char[] {'a', 'b', 'c', last}); }
    public static BufferedReader buffered(Reader in, int size) { return new BufferedReader(in, 1 + (size & 3)); }
    public static Writer encoding(OutputStream out) { return new OutputStreamWriter(out, StandardCharsets.UTF_16); }

    public static InputStream countingDown(int[] count) {
        return new InputStream() {
            @Override
            public int read() { return ++count[0] % 4 == 0 ? -1 : count[0] & 0x7F; }
        };
    }

    public static OutputStream tallying(int[] count) {
        return new OutputStream() {
            @Override
            public void write(int value) { count[0] = 31 * count[0] + value; }

            @Override
            public void flush() { count[1]++; }

            @Override
            public void close() { count[2]++; }
        };
    }
}
