import static org.junit.Assert.*;

import org.junit.*;

public class FourTest {
    private static int once;
    private int value;

    @BeforeClass
    public static void start() {
        once++;
    }

    @Before
    public void prepare() {
        value = once;
    }

    @After
    public void finish() {
        assertTrue(value < 10);
    }

    @Test
    public void fixture() {
        assertEquals(1, value);
    }

    @Test
    public void fixtureWrong() { //~ contradicted
        assertEquals(0, value);
    }

    @Test
    public void teardownFails() { //~ contradicted
        value = 10;
    }

    @Test(expected = RuntimeException.class)
    public void expected() {
        throw new IllegalStateException();
    }

    @Test(expected = IllegalStateException.class)
    public void expectedAnother() { //~ contradicted
        throw new RuntimeException();
    }

    @Test(expected = RuntimeException.class)
    public void expectedNotThrown() { //~ contradicted
        value++;
    }

    @Test(expected = RuntimeException.class)
    public void teardownAfterExpected() { //~ contradicted
        value = 10;
        throw new RuntimeException();
    }

    @Test
    public void throwing() {
        assertThrows(ArithmeticException.class, () -> value = 1 / (value - 1));
    }

    @Test
    public void notThrowing() { //~ contradicted
        assertThrows(ArithmeticException.class, () -> value = 1 / value);
    }

    @Test
    public void arrays() {
        assertArrayEquals(new Object[] {new int[] {1}}, new Object[] {new int[] {value}});
    }

    @Test
    public void arraysDiffer() { //~ contradicted
        assertArrayEquals(new int[] {1}, new int[] {1, 2});
    }

    @Test
    public void arraysAreNotEqualObjects() { //~ contradicted
        assertEquals((Object) new int[0], (Object) new int[0]);
    }

    @Test
    public void boxesOfTwoTypes() { //~ contradicted
        assertEquals((Object) 1, (Object) 1L);
    }

    @Test
    public void doublesWithoutDelta() { //~ contradicted
        assertEquals(1.0, 1.0);
    }

    @Test
    public void assumptionHolds() {
        Assume.assumeTrue(value == 1);
    }

    @Test
    public void assumptionFails() { //~ skipped
        Assume.assumeTrue(value == 2);
    }

    @Ignore("not yet")
    @Test
    public void ignored() { //~ skipped
        fail();
    }
}
