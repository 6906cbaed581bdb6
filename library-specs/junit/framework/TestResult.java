package junit.framework;

import fctd.runners.JUnit3;
import fctd.runners.Mirror;

/** Only the runner's own is modelled, in which any failure is the test's. */
public class TestResult {
    public TestResult() {
        throw Mirror.unsupported("a `TestResult` that a test makes");
    }

    private TestResult(boolean isOfRunner) {}

    public static TestResult ofRunner() {
        return new TestResult(true);
    }

    protected void run(TestCase test) {
        if (test.isWanted()) {
            JUnit3.noteRun();
            runProtected(test, test::runBare);
        }
    }

    public void runProtected(Test test, Protectable action) {
        if (Mirror.attempt(action::protect) != null) {
            throw Mirror.fail("an assumption does not hold, which is a failure in JUnit 3");
        }
    }

    public void addError(Test test, Throwable error) {
        throw Mirror.fail("an error is added to the test's result");
    }

    public void addFailure(Test test, AssertionFailedError failure) {
        throw Mirror.fail("a failure is added to the test's result");
    }

    public void startTest(Test test) {}

    public void endTest(Test test) {}

    public boolean shouldStop() {
        return false;
    }
}
