package junit.framework;

import fctd.runners.JUnit3;
import fctd.runners.Member;
import fctd.runners.Mirror;

@SuppressWarnings("deprecation")
public abstract class TestCase extends Assert implements Test {
    private String fName;

    public TestCase() {}

    public TestCase(String name) {
        fName = name;
    }

    public String getName() {
        return fName;
    }

    public void setName(String name) {
        fName = name;
    }

    @Override
    public int countTestCases() {
        return 1;
    }

    protected TestResult createResult() {
        return new TestResult();
    }

    public TestResult run() {
        TestResult result = createResult();
        run(result);
        return result;
    }

    @Override
    public void run(TestResult result) {
        result.run(this);
    }

    /** If the test and `tearDown` both throw, the test's exception goes on. */
    public void runBare() throws Throwable {
        setUp();
        if (!Mirror.isWatched()) {
            runTest();
            tearDown();
            return;
        }
        try {
            runTest();
        } catch (Throwable first) {
            try {
                tearDown();
            } catch (Throwable second) {
                throw first;
            }
            throw first;
        }
        tearDown();
    }

    protected void runTest() throws Throwable {
        Member method = fName == null ? null : Member.method(Mirror.classOf(this), fName, 0);
        if (method == null || !method.is("public")) {
            throw Mirror.fail("the instance's name is that of no public method");
        } else if (!method.isReachable()) {
            throw Mirror.fail("JUnit 3 cannot call a static or final method of a class that is not public");
        }
        method.invoke(this);
    }

    protected void setUp() throws Exception {}

    protected void tearDown() throws Exception {}

    @Override
    public String toString() {
        return getName() + "(" + Mirror.className(Mirror.classOf(this)) + ")";
    }

    /** Whether this is the case that is being verified. */
    final boolean isWanted() {
        return JUnit3.admits(this, fName);
    }
}
