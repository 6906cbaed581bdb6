package io;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.junit.Test;

public class ByteStreamsTest {
    private static class Countdown extends InputStream {
        int left = 3;

        @Override
        public int read() {
            return left == 0 ? -1 : left--;
        }
    }

    private static class Summing extends OutputStream {
        int sum;

        @Override
        public void write(int value) {
            sum += value;
        }
    }

    @Test
    public void readsUnsignedBytesToTheEnd() throws Exception {
        InputStream in = new ByteArrayInputStream(new byte[] {7, -1});
        assertEquals(7, in.read());
        assertEquals(255, in.read());
        assertEquals(-1, in.read());
    }

    @Test
    public void readsAPartAndGoesBack() throws Exception {
        InputStream in = new ByteArrayInputStream(new byte[] {1, 2, 3, 4}, 1, 9);
        byte[] target = new byte[4];
        assertEquals(3, in.read(target, 1, 3));
        assertArrayEquals(new byte[] {0, 2, 3, 4}, target);
        in.reset();
        assertEquals(1, in.skip(1));
        assertArrayEquals(new byte[] {3, 4}, in.readAllBytes());
        assertThrows(IndexOutOfBoundsException.class, () -> in.read(target, 2, 3));
    }

    @Test
    public void growsAsItIsWritten() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream(1);
        out.write(97);
        out.write(98);
        out.write(new byte[] {99, 100, 101});
        out.write(102);
        assertEquals(6, out.size());
        assertEquals("abcdef", out.toString());
        out.reset();
        assertArrayEquals(new byte[0], out.toByteArray());
    }

    @Test
    public void bulkReadsUseTheSubclass() throws Exception {
        assertArrayEquals(new byte[] {3, 2, 1}, new Countdown().readAllBytes());
        assertEquals(3, new Countdown().skip(5));
        assertThrows(EOFException.class, () -> new Countdown().skipNBytes(4));
        assertThrows(IOException.class, () -> new Countdown().reset());
    }

    @Test
    public void transfersToASubclass() throws Exception {
        Summing sink = new Summing();
        assertEquals(3, new Countdown().transferTo(new FilterOutputStream(sink)));
        assertEquals(6, sink.sum);
    }

    @Test
    public void holdsBytesBackUntilClosed() throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        try (OutputStream out = new BufferedOutputStream(sink)) {
            out.write(new byte[] {1, 2});
            assertEquals(0, sink.size());
        }
        assertArrayEquals(new byte[] {1, 2}, sink.toByteArray());
    }

    @Test
    public void nullStreamsFailOnceClosed() throws Exception {
        OutputStream out = OutputStream.nullOutputStream();
        out.write(1);
        out.close();
        assertThrows(IOException.class, () -> out.write(1));
        assertEquals(-1, InputStream.nullInputStream().read());
    }
}
