package net;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import org.junit.Test;

public class AddressTest {
    @Test
    public void aPlainOneIsAccepted() throws Exception {
        assertEquals("https://example.invalid/a", new URL("https://example.invalid/a").toString());
        assertEquals("http://example.invalid", URI.create("http://example.invalid").toString());
    }

    @Test
    public void nullIsNoAddress() throws Exception {
        assertThrows(MalformedURLException.class, () -> new URL(null));
        assertThrows(NullPointerException.class, () -> new URI(null));
    }
}
