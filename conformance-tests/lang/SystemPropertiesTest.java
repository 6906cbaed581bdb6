package lang;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

public class SystemPropertiesTest {
    @Test
    public void standardOnesAreThere() {
        assertNotNull(System.getProperty("java.version"));
        assertNotNull(System.getProperty("os.name"));
        assertNotNull(System.getProperty("java.io.tmpdir"));
        assertNotNull(System.getProperty("user.dir"));
    }

    @Test
    public void aLineEndsInOneOfTwoWays() {
        String end = System.lineSeparator();
        assertTrue(end.equals("\n") || end.equals("\r\n"));
        assertEquals(end, System.getProperty("line.separator"));
    }

    @Test
    public void theSeparatorsAreThoseOfFile() {
        assertEquals(File.separator, System.getProperty("file.separator"));
        assertEquals(File.pathSeparator, System.getProperty("path.separator"));
    }

    @Test
    public void theReleaseIsAtLeast17() {
        assertTrue(Integer.parseInt(System.getProperty("java.specification.version")) >= 17);
        assertTrue(Runtime.version().feature() >= 17);
    }
}
