package util;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.UUID;
import org.junit.Test;

public class UuidTest {
    @Test
    public void itIsWrittenInGroups() {
        assertEquals("12345678-9abc-def0-ffff-fffffffffffe", new UUID(0x123456789abcdef0L, -2).toString());
    }

    @Test
    public void itIsReadInEitherCase() {
        assertEquals(new UUID(0x123456789abcdef0L, -2), UUID.fromString("12345678-9ABC-def0-ffff-fffffffffffe"));
        assertThrows(IllegalArgumentException.class, () -> UUID.fromString("none"));
    }

    @Test
    public void aRandomOneHasVersionFour() {
        UUID id = UUID.randomUUID();
        assertEquals(4, id.version());
        assertEquals(2, id.variant());
        assertEquals(36, id.toString().length());
        assertThrows(UnsupportedOperationException.class, () -> id.timestamp());
    }

    @Test
    public void versionOneHasATime() {
        assertEquals(0x3000200000001L, new UUID(0x0000000100021003L, 5).timestamp());
    }
}
