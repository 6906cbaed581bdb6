import static org.junit.Assert.*;

import org.junit.ComparisonFailure;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.ExpectedException;
import org.junit.rules.TestName;

public class FailingOnPurposeTest {
    @Rule
    public ExpectedException thrown = ExpectedException.none();
    @Rule
    public TestName name = new TestName();

    @Test(expected = AssertionError.class)
    public void expected() {
        assertEquals(1, 2);
    }

    @Test(expected = AssertionError.class)
    public void expectedInVain() { //~ contradicted
        assertEquals(1, 1);
    }

    @Test(expected = ComparisonFailure.class)
    public void comparison() { //~ unproved
        assertEquals("a", "b");
    }

    @Test(expected = ComparisonFailure.class)
    public void noComparison() { //~ contradicted|unproved
        assertEquals(1, 2);
    }

    @Test
    public void byRule() {
        thrown.expect(AssertionError.class);
        fail();
    }

    @Test
    public void named() {
        assertEquals("named", name.getMethodName());
    }

    @Test
    public void misnamed() { //~ contradicted
        assertEquals("named", name.getMethodName());
    }
}
