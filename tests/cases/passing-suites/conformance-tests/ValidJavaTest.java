import static org.junit.Assert.*;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.function.Supplier;
import org.junit.Test;

public class ValidJavaTest {
    @Target(ElementType.TYPE_USE)
    @interface Any {}

    enum State { open, module, with }

    static class Box {}

    private final int Box = 1;

    static int count(String @Any ... words) {
        return words.length;
    }

    @Test
    public void oddButValid() {
        assertEquals(74, 1__0 + 0_100);
        assertEquals(0, State.open.ordinal());
        assertEquals(2, count("a", "b"));
        Supplier<Box> maker = Box::new;
        assertNotNull(maker.get());
        assertEquals(1, Box);
    }

    @Test
    public void octalIsNotDecimal() { //~ contradicted
        assertEquals(100, 0_100);
    }
}
