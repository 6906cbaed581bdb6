import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class FiveTest {
    private int value;

    @BeforeEach
    public void prepare() {
        value = 1;
    }

    @AfterEach
    public void finish() {
        assertTrue(value < 10);
    }

    @Test
    public void fixture() {
        assertEquals(1, value);
    }

    @Test
    public void teardownFails() { //~ contradicted
        value = 10;
    }

    @Test
    public void all() {
        assertAll(() -> assertEquals(1, value), () -> assertTrue(value > 0));
    }

    @Test
    public void allButOne() { //~ contradicted
        assertAll(() -> assertEquals(1, value), () -> assertTrue(value > 1));
    }

    @Test
    public void throwing() {
        RuntimeException thrown = assertThrows(RuntimeException.class, () -> {
            throw new IllegalStateException("a");
        });
        assertEquals("a", thrown.getMessage());
    }

    @Test
    public void throwingASubclass() { //~ contradicted
        assertThrowsExactly(RuntimeException.class, () -> {
            throw new IllegalStateException();
        });
    }

    @Test
    public void doubles() {
        assertEquals(Double.NaN, Double.NaN);
    }

    @Test
    public void zerosDiffer() { //~ contradicted
        assertEquals(0.0, -0.0);
    }

    @Test
    public void assumptionFails() { //~ skipped
        Assumptions.assumeTrue(value == 2);
    }

    @RepeatedTest(3)
    public void repeated() {
        assertEquals(1, value++);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    public void values(int n) {
        assertTrue(n > 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 0})
    public void lastValueFails(int n) { //~ contradicted
        assertTrue(n > 0);
    }

    @ParameterizedTest
    @CsvSource({"ab, 2", "'a,b', 3", "'', 0"})
    public void rows(String text, int length) {
        assertEquals(length, text.length());
    }

    @ParameterizedTest
    @CsvSource({"ab, 2", ", 0"})
    public void emptyCellIsNull(String text, int length) { //~ contradicted
        assertEquals(length, text.length());
    }

    @ParameterizedTest
    @MethodSource("numbers")
    public void methodSource(int n) { //~ unsupported
        assertTrue(true);
    }

    @Disabled
    @Test
    public void disabled() { //~ skipped
        fail();
    }

    @Nested
    class Inner {
        @BeforeEach
        public void prepareMore() {
            value *= 2;
        }

        @Test
        public void outerFixtureFirst() {
            assertEquals(2, value);
        }

        @Test
        public void outerTeardownFails() { //~ contradicted
            value = 10;
        }
    }

    @Disabled
    @Nested
    class Off {
        @Test
        public void disabledByItsClass() { //~ skipped
            fail();
        }
    }

    interface Checked {
        @AfterEach
        default void check() {
            fail();
        }
    }

    static class WithInterface implements Checked {
        @Test
        public void teardownFromAnInterface() { //~ contradicted
            assertTrue(true);
        }
    }

    /** JUnit 5 fails a class whose class fixture is not static, unless the instance is shared. */
    static class InstanceFixture {
        @BeforeAll
        public void prepare() {
            assertTrue(true);
        }

        @Test
        public void neverRuns() { //~ error|unsupported
            assertTrue(true);
        }
    }
}
