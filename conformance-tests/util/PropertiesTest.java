package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Properties;
import org.junit.Test;

public class PropertiesTest {
    @Test
    public void fallsBackOnDefaults() {
        Properties defaults = new Properties();
        defaults.setProperty("colour", "red");
        Properties own = new Properties(defaults);
        assertEquals("red", own.getProperty("colour"));
        assertFalse(own.containsKey("colour"));
        assertEquals("none", defaults.getProperty("size", "none"));
    }

    @Test
    public void replacesAndRemoves() {
        Properties table = new Properties();
        assertNull(table.setProperty("key", "one"));
        assertEquals("one", table.setProperty("key", "two"));
        assertEquals(1, table.size());
        assertEquals("two", table.remove("key"));
        assertTrue(table.isEmpty());
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> new Properties().get(null));
        assertThrows(IllegalArgumentException.class, () -> new Properties(-1));
    }
}
