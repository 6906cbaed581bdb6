package text;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.text.Normalizer;
import java.text.Normalizer.Form;
import org.junit.Test;

public class NormalizerTest {
    @Test
    public void leavesAsciiAlone() {
        for (Form form : Form.values()) {
            assertEquals("a-b", Normalizer.normalize(new StringBuilder("a-b"), form));
            assertTrue(Normalizer.isNormalized("a-b", form));
        }
    }

    @Test
    public void takesAccentsOff() {
        assertEquals("E\u0301cla\u0328\u00DF", Normalizer.normalize("\u00C9cl\u0105\u00DF", Form.NFD));
        assertFalse(Normalizer.isNormalized("\u00C9", Form.NFD));
    }

    @Test
    public void leavesComposedLettersComposed() {
        assertEquals("\u00C9", Normalizer.normalize("\u00C9", Form.NFC));
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> Normalizer.normalize(null, Form.NFC));
        assertThrows(NullPointerException.class, () -> Normalizer.isNormalized("a", null));
    }
}
