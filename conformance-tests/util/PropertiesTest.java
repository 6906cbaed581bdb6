package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Enumeration;
import java.util.Properties;
import java.util.Set;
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
    public void namesIncludeThoseOfTheDefaults() {
        Properties defaults = new Properties();
        defaults.setProperty("a", "1");
        defaults.setProperty("bc", "2");
        Properties own = new Properties(defaults);
        own.setProperty("a", "3");
        own.setProperty("d", "4");
        own.remove("d");
        assertEquals(Set.of("a", "bc"), own.stringPropertyNames());
        int letters = 0;
        for (Enumeration<?> names = own.propertyNames(); names.hasMoreElements(); ) {
            letters += ((String) names.nextElement()).length();
        }
        assertEquals(3, letters);
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> new Properties().get(null));
        assertThrows(IllegalArgumentException.class, () -> new Properties(-1));
    }
}
