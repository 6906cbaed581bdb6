import static org.junit.jupiter.api.Assertions.*;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Shared {
    String log = "";

    @BeforeEach
    void inClass() {
        log += "c";
    }
}

interface Mixed {
    void add(String mark);

    @BeforeEach
    default void inInterface() {
        add("i");
    }
}

@Retention(RetentionPolicy.RUNTIME)
@ValueSource(ints = {1, 2})
@interface Inner {}

@Retention(RetentionPolicy.RUNTIME)
@Inner
@interface Outer {}

@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(org.junit.jupiter.api.extension.Extension.class)
@interface Extended {}

class LifecycleTest extends Shared implements Mixed {
    public void add(String mark) {
        log += mark;
    }

    @Test
    void theSuperclassComesBeforeTheInterfaces() {
        assertEquals("ci", log);
    }

    @ParameterizedTest
    @Outer
    void rowsShareAnInheritedInstance(int row) {
        assertEquals(2 * row, log.length());
    }

    @ParameterizedTest
    @Outer
    void rowsDoNotStartAfresh(int row) { //~ contradicted
        assertEquals(2, log.length());
    }

    @Extended
    static class WithExtension {
        @Test
        void aComposedExtensionIsNoticed() {} //~ unsupported
    }
}
