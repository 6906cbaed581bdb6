import junit.framework.TestCase;

public class ThreeTest extends TestCase {
    private int value;

    @Override
    protected void setUp() {
        value = 1;
    }

    @Override
    protected void tearDown() {
        assertTrue(value < 10);
    }

    public void testFixture() {
        assertEquals(1, value++);
        assertEquals("testFixture", getName());
    }

    public void testFreshInstance() { //~ contradicted
        assertEquals(2, value);
    }

    public void testTeardownFails() { //~ contradicted
        value = 10;
    }

    public void notATest() {
        fail();
    }

    public void testWithParameter(int notATest) {
        fail();
    }
}
