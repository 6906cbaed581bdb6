package util;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.HexFormat;
import org.junit.Test;

public class HexFormatTest {
    @Test
    public void formatsBytes() throws Exception {
        assertEquals("01ff", HexFormat.of().formatHex(new byte[] {1, -1}));
        HexFormat fancy = HexFormat.ofDelimiter(":").withPrefix("#").withUpperCase();
        assertEquals("#01:#FF", fancy.formatHex(new byte[] {1, -1}));
        assertEquals("fffffffe", HexFormat.of().toHexDigits(-2));
    }

    @Test
    public void parsesPairsOfDigits() throws Exception {
        assertArrayEquals(new byte[] {10, -1}, HexFormat.of().parseHex("0aFF"));
        assertThrows(IllegalArgumentException.class, () -> HexFormat.of().parseHex("0"));
    }
}
