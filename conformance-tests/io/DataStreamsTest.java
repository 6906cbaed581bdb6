package io;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.io.StringReader;
import org.junit.Test;

public class DataStreamsTest {
    @Test
    public void readsBackWhatWasWritten() throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(sink);
        out.writeInt(-5);
        out.writeUTF("a\0\u20AC");
        out.writeDouble(0.5);
        assertEquals(20, out.size());
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(sink.toByteArray()));
        assertEquals(-5, in.readInt());
        assertEquals("a\0\u20AC", in.readUTF());
        assertEquals(0.5, in.readDouble(), 0);
        assertThrows(EOFException.class, () -> in.readByte());
    }

    @Test
    public void readsPushedBytesFirst() throws Exception {
        PushbackInputStream in = new PushbackInputStream(new ByteArrayInputStream(new byte[] {1}));
        in.unread(5);
        assertThrows(IOException.class, () -> in.unread(6));
        assertArrayEquals(new byte[] {5, 1}, in.readNBytes(2));
    }

    @Test
    public void readsPushedCharactersFirst() throws Exception {
        PushbackReader in = new PushbackReader(new StringReader("b"));
        in.unread('a');
        assertEquals('a', in.read());
        assertEquals('b', in.read());
    }

    @Test
    public void buffersAndGoesBack() throws Exception {
        InputStream in = new BufferedInputStream(new ByteArrayInputStream(new byte[] {1, 2}));
        in.mark(2);
        assertEquals(1, in.read());
        in.reset();
        assertEquals(2, in.available());
    }
}
