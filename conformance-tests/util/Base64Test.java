package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.Base64;
import org.junit.Test;

public class Base64Test {
    @Test
    public void encodesWithPadding() throws Exception {
        assertEquals("Zm9vYg==", Base64.getEncoder().encodeToString("foob".getBytes()));
        assertEquals("-_8", Base64.getUrlEncoder().withoutPadding().encodeToString(new byte[] {-5, -1}));
    }

    @Test
    public void breaksLinesForMime() throws Exception {
        assertEquals("A".repeat(76) + "\r\nAA==", Base64.getMimeEncoder().encodeToString(new byte[58]));
    }

    @Test
    public void decodesWithOrWithoutPadding() throws Exception {
        assertArrayEquals("fooba".getBytes(), Base64.getDecoder().decode("Zm9vYmE="));
        assertArrayEquals("fooba".getBytes(), Base64.getDecoder().decode("Zm9vYmE"));
        assertArrayEquals("foo".getBytes(), Base64.getMimeDecoder().decode("Zm\r\n9v"));
    }

    @Test
    public void refusesMalformedText() throws Exception {
        assertThrows(IllegalArgumentException.class, () -> Base64.getDecoder().decode("Zg="));
        assertThrows(IllegalArgumentException.class, () -> Base64.getUrlDecoder().decode("Zm9+"));
    }
}
