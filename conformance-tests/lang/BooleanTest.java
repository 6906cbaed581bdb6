package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Properties;
import org.junit.Test;

public class BooleanTest {
    @Test
    public void constructors() {
        assertTrue(new Boolean(true).booleanValue());
        assertTrue(new Boolean("TRUE").booleanValue());
        assertFalse(new Boolean(null).booleanValue());
    }

    @Test
    public void parseBoolean() {
        assertTrue(Boolean.parseBoolean("tRuE"));
        assertFalse(Boolean.parseBoolean("true "));
        assertFalse(Boolean.parseBoolean(null));
    }

    @Test
    public void valueOf() {
        assertSame(Boolean.TRUE, Boolean.valueOf(true));
        assertSame(Boolean.FALSE, Boolean.valueOf("yes"));
    }

    @Test
    public void equalsAndHashCode() {
        assertTrue(Boolean.TRUE.equals(new Boolean(true)));
        assertFalse(Boolean.TRUE.equals("true"));
        assertEquals(1231, Boolean.TRUE.hashCode());
        assertEquals(1237, Boolean.hashCode(false));
    }

    @Test
    public void prints() {
        assertEquals("true", Boolean.TRUE.toString());
        assertEquals("false", Boolean.toString(false));
    }

    @Test
    public void ordering() {
        assertTrue(Boolean.compare(false, true) < 0);
        assertEquals(0, Boolean.TRUE.compareTo(true));
        assertThrows(NullPointerException.class, () -> Boolean.TRUE.compareTo(null));
    }

    @Test
    public void logic() {
        assertFalse(Boolean.logicalAnd(true, false));
        assertTrue(Boolean.logicalOr(true, false));
        assertFalse(Boolean.logicalXor(true, true));
    }

    @Test
    public void readsAProperty() {
        Properties saved = System.getProperties();
        System.setProperties(new Properties());
        try {
            System.setProperty("flag", "True");
            assertTrue(Boolean.getBoolean("flag"));
            assertFalse(Boolean.getBoolean("other"));
            assertFalse(Boolean.getBoolean(null));
        } finally {
            System.setProperties(saved);
        }
    }
}
