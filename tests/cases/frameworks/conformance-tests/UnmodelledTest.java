import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.easymock.EasyMock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.Mockito;

class UnmodelledTest {
    @Test
    void mockito() { //~ unsupported: Mockito
        Mockito.mock(List.class);
    }

    @Test
    void easyMock() { //~ unsupported: EasyMock
        EasyMock.createMock(List.class);
    }

    @Test
    @ExtendWith(Object.class)
    void extension() { //~ unsupported: ExtendWith
    }

    @Test
    @org.other.Retry
    void unknownAnnotation() { //~ unsupported: Retry
    }

    @Test
    void unknownAssertion() { //~ unsupported
        assertThat("a").isEqualToNormalizingWhitespace("a");
    }

    @Test
    void unknownOverload() { //~ unsupported
        assertThat(1).isCloseTo(1, org.assertj.core.api.Assertions.within(1));
    }

    @Test
    void missingJar() { //~ error: --classpath
        org.other.Tool.use();
    }
}
