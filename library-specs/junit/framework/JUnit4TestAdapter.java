package junit.framework;

/** Its tests are found as those of JUnit 4. */
public class JUnit4TestAdapter implements Test {
    private final Class<?> type;

    public JUnit4TestAdapter(Class<?> type) {
        this.type = type;
    }

    public Class<?> getTestClass() {
        return type;
    }

    @Override
    public int countTestCases() {
        throw fctd.runners.Mirror.unsupported("counting the tests of a suite");
    }

    @Override
    public void run(TestResult result) {
        if (fctd.runners.Mirror.isSubclass(type, TestCase.class)) {
            throw fctd.runners.Mirror.unsupported("a `TestCase` in a `JUnit4TestAdapter`");
        }
    }
}
