import static org.testng.Assert.*;

import org.testng.annotations.*;

public class NextGenerationTest {
    private int value;

    @BeforeClass
    public void start() {
        value = 1;
    }

    @BeforeMethod
    public void prepare() {
        value *= 2;
    }

    @AfterMethod
    public void finish() {
        assertTrue(value < 10);
    }

    @Test
    public void fixture() {
        assertEquals(value, 2);
    }

    @Test
    public void fixtureWrong() { //~ contradicted
        assertEquals(value, 1);
    }

    @Test
    public void teardownFails() { //~ contradicted
        value = 10;
    }

    @Test(expectedExceptions = {ArithmeticException.class, IllegalStateException.class})
    public void expected() {
        throw new IllegalStateException();
    }

    @Test(expectedExceptions = ArithmeticException.class)
    public void expectedNotThrown() { //~ contradicted
        value++;
    }

    @Test(expectedExceptions = Error.class, expectedExceptionsMessageRegExp = "a")
    public void expectedMessage() { //~ contradicted
        throw new Error("b");
    }

    @Test(enabled = false)
    public void disabled() { //~ skipped
        fail();
    }

    @Test(dependsOnMethods = "fixture")
    public void dependent() { //~ unsupported
        assertTrue(true);
    }

    @Test
    public static class Whole {
        public void passes() {
        }

        public void fails() { //~ contradicted
            fail();
        }
    }
}
