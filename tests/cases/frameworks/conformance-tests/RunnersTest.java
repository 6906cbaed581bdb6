import static org.junit.Assert.*;

import junit.framework.TestCase;
import org.junit.*;
import org.junit.rules.ExpectedException;
import org.junit.runner.RunWith;
import org.junit.runners.JUnit4;
import org.junit.runners.Parameterized;

public class RunnersTest {
    public static class WithRule {
        @Rule
        public ExpectedException thrown = ExpectedException.none();

        @Test
        public void rule() {
            assertTrue(true);
        }
    }

    @RunWith(Parameterized.class)
    public static class WithRunner {
        @Test
        public void runner() { //~ error: `@Parameters`
            assertTrue(true);
        }
    }

    /** The runner makes this a JUnit 4 class, whatever it extends. */
    @RunWith(JUnit4.class)
    public static class Migrated extends TestCase {
        private int value;

        @Before
        public void prepare() {
            value = 1;
        }

        @Test
        public void testSeesTheFixture() {
            assertEquals(1, value);
        }

        @Test
        public void testMissesTheFixture() { //~ contradicted
            assertEquals(0, value);
        }
    }

    /** JUnit 4 fails a class whose test is not public. */
    public static class Hidden {
        @Test
        void notPublic() { //~ error|unsupported
        }
    }

    /** JUnit 4 fails a class whose class fixture is not static. */
    public static class InstanceFixture {
        @BeforeClass
        public void prepare() {
        }

        @Test
        public void neverRuns() { //~ error|unsupported
            assertTrue(true);
        }
    }
}
