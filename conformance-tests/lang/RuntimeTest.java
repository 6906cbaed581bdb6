package lang;

import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class RuntimeTest {
    @Test
    public void thereIsOne() {
        assertSame(Runtime.getRuntime(), Runtime.getRuntime());
    }

    @Test
    public void itHasAProcessor() {
        assertTrue(Runtime.getRuntime().availableProcessors() >= 1);
    }

    @Test
    public void aResourceNeedsAName() {
        ClassLoader.getSystemClassLoader().getResource("absent");
        assertThrows(NullPointerException.class, () -> ClassLoader.getSystemResource(null));
    }
}
