package nio;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.charset.Charset;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.StandardCharsets;
import org.junit.Test;

public class CharsetTest {
    @Test
    public void findsAStandardCharsetInAnyCase() {
        assertEquals(StandardCharsets.UTF_8, Charset.forName("utf-8"));
    }

    @Test
    public void hasACanonicalName() {
        assertEquals("US-ASCII", Charset.forName("us-ascii").name());
        assertEquals("UTF-16LE", StandardCharsets.UTF_16LE.toString());
    }

    @Test
    public void supportsTheStandardCharsets() {
        assertTrue(Charset.isSupported("ISO-8859-1"));
    }

    @Test
    public void refusesIllegalNames() {
        assertThrows(IllegalCharsetNameException.class, () -> Charset.forName("a b"));
        assertThrows(IllegalArgumentException.class, () -> Charset.forName(null));
    }

    @Test
    public void differsFromAnother() {
        assertFalse(StandardCharsets.ISO_8859_1.equals(StandardCharsets.UTF_8));
    }

    @Test
    public void encodes() {
        assertArrayEquals(new byte[] {(byte) 0xC3, (byte) 0xA9}, "\u00E9".getBytes(StandardCharsets.UTF_8));
    }

    @Test
    public void replacesWhatItCannotEncode() {
        assertArrayEquals(new byte[] {'?'}, "\u00E9".getBytes(StandardCharsets.US_ASCII));
    }

    @Test
    public void decodes() {
        assertEquals("a", new String(new byte[] {9, 0, 'a'}, 1, 2, StandardCharsets.UTF_16BE));
    }

    @Test
    public void hasOneDefault() {
        assertEquals(Charset.defaultCharset(), Charset.defaultCharset());
    }

    @Test
    public void keepsAsciiByDefault() {
        assertEquals("plain", new String("plain".getBytes()));
    }
}
