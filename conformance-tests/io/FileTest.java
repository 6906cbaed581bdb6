package io;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;

import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.Test;

public class FileTest {
    @Test
    public void theNameIsTheLastPart() {
        assertEquals("c.txt", new File("a/b", "c.txt").getName());
        assertEquals("a", new File("a/b").getParent());
        assertNull(new File("a").getParentFile());
    }

    @Test
    public void thePathHasThePlatformsSeparator() {
        assertEquals("a" + File.separator + "b", new File(new File("a"), "b").getPath());
    }

    @Test
    public void equalPathsMakeEqualFiles() {
        assertEquals(new File("a/b"), new File("a", "b"));
        assertNotEquals(new File("a"), new File("b"));
    }

    @Test
    public void theFileSystemMayBeAsked() {
        new File(System.getProperty("java.io.tmpdir"), "absent").exists();
    }

    @Test
    public void aPathIsJoinedFromParts() {
        assertEquals("c", Paths.get("a", "b").resolve("c").getFileName().toString());
        assertEquals(new File("a/b"), Path.of("a/b").toFile());
    }
}
