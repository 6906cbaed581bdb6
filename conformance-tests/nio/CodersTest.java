package nio;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.MalformedInputException;
import org.junit.Test;

public class CodersTest {
    @Test
    public void encodesAndDecodesBuffers() throws Exception {
        ByteBuffer bytes = UTF_8.encode("\u00E9");
        assertEquals(2, bytes.remaining());
        assertEquals("\u00E9", UTF_8.decode(bytes).toString());
        assertFalse(bytes.hasRemaining());
    }

    @Test
    public void tellsWhatItCanEncode() throws Exception {
        assertTrue(ISO_8859_1.newEncoder().canEncode('\u00E9'));
        assertFalse(US_ASCII.newEncoder().canEncode("a\u00E9"));
    }

    @Test
    public void reportsErrors() throws Exception {
        assertThrows(CharacterCodingException.class, () -> US_ASCII.newEncoder().encode(CharBuffer.wrap("\u00E9")));
        ByteBuffer bytes = ByteBuffer.wrap(new byte[] {-1});
        assertThrows(MalformedInputException.class, () -> UTF_8.newDecoder().decode(bytes));
    }

    @Test
    public void replacesWhenToldTo() throws Exception {
        CharsetEncoder coder = US_ASCII.newEncoder().onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        assertEquals('?', coder.encode(CharBuffer.wrap("\u00E9")).get());
    }
}
