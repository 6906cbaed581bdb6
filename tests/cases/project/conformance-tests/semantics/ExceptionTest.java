package semantics;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.fail;

import org.junit.After;
import org.junit.Test;

public class ExceptionTest {
    static class Failure extends RuntimeException {
    }

    static class Timeout extends Failure {
    }

    static class Refusal extends RuntimeException {
    }

    static class Resource implements AutoCloseable {
        private final int[] log;
        private final int id;
        Resource(int[] log, int id) {
            this.log = log;
            this.id = id;
        }
        public void close() {
            log[0] = log[0] * 10 + id;
        }
    }

    private int open;

    @After
    public void nothingLeftOpen() {
        assertEquals("left open", 0, open);
    }

    private static int overridden() {
        try {
            return 1;
        } finally {
            return 2;
        }
    }

    private static int alreadyEvaluated() {
        int x = 1;
        try {
            return x;
        } finally {
            x = 2;
        }
    }

    @Test
    public void testOkFinallyAndReturn() {
        assertEquals(2, overridden());
        assertEquals(1, alreadyEvaluated());
    }

    @Test
    public void testBadFinallyAndReturn() { //~ contradicted
        assertEquals(1, overridden());
        assertEquals(1, alreadyEvaluated());
    }

    @Test
    public void testOkNestedCatchBySubtype() {
        int path = 0;
        try {
            try {
                throw new Timeout();
            } catch (Refusal e) {
                path = 1;
            } finally {
                path += 10;
            }
        } catch (Failure e) {
            assertEquals(10, path);
        } catch (RuntimeException e) {
            fail("caught too late");
        }
    }

    @Test
    public void testBadNestedCatchBySubtype() { //~ contradicted
        int path = 0;
        try {
            try {
                throw new Timeout();
            } catch (Refusal e) {
                path = 1;
            } finally {
                path += 10;
            }
        } catch (Failure e) {
            assertEquals(11, path);
        } catch (RuntimeException e) {
            fail("caught too late");
        }
    }

    @Test
    public void testOkMultiCatch() {
        int caught = 0;
        for (int i = 0; i < 3; i++) {
            try {
                if (i == 0) {
                    throw new Timeout();
                }
                throw i == 1 ? new Refusal() : new Failure();
            } catch (Failure | Refusal e) {
                caught++;
            }
        }
        assertEquals(3, caught);
    }

    @Test
    public void testBadMultiCatch() { //~ contradicted
        int caught = 0;
        for (int i = 0; i < 3; i++) {
            try {
                if (i == 0) {
                    throw new Timeout();
                }
                throw i == 1 ? new Refusal() : new Failure();
            } catch (Timeout | Refusal e) {
                caught++;
            }
        }
        assertEquals(3, caught);
    }

    @Test
    public void testOkResourcesCloseInReverse() {
        int[] log = {0};
        try (Resource a = new Resource(log, 1); Resource b = new Resource(log, 2)) {
            throw new Failure();
        } catch (Failure e) {
            assertEquals(21, log[0]);
        }
    }

    @Test
    public void testBadResourcesCloseInReverse() { //~ contradicted
        int[] log = {0};
        try (Resource a = new Resource(log, 1); Resource b = new Resource(log, 2)) {
            throw new Failure();
        } catch (Failure e) {
            assertEquals(12, log[0]);
        }
    }

    @Test(expected = Refusal.class)
    public void testOkFinallyReplacesException() {
        try {
            throw new Failure();
        } finally {
            throw new Refusal();
        }
    }

    @Test(expected = Failure.class)
    public void testBadFinallyReplacesException() { //~ contradicted
        try {
            throw new Failure();
        } finally {
            throw new Refusal();
        }
    }

    @Test
    public void testOkAssertionInFinally() {
        int step = 0;
        try {
            step = 1;
            step = 10 / (step - 1);
            step = 2;
        } catch (ArithmeticException e) {
            step += 2;
        } finally {
            assertEquals(3, step);
        }
    }

    @Test
    public void testBadAssertionInFinally() { //~ contradicted
        int step = 0;
        try {
            step = 1;
            step = 10 / (step - 1);
            step = 2;
        } catch (ArithmeticException e) {
            step += 2;
        } finally {
            assertEquals(2, step);
        }
    }

    @Test
    public void testOkCheckedAfterTheTest() {
        open++;
        open -= 1;
    }

    @Test
    public void testBadCheckedAfterTheTest() { //~ contradicted
        open++;
        open -= 2;
    }
}
