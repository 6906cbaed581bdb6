package junit.framework;

import fctd.runners.Bag;
import fctd.runners.JUnit3;
import fctd.runners.Mirror;

/** Of the tests of a class, it makes only the one that is being verified, so it cannot count or list them. */
public class TestSuite implements Test {
    private final Bag<Test> fTests = new Bag<>();
    private String fName;

    public TestSuite() {}

    public TestSuite(String name) {
        fName = name;
    }

    public TestSuite(Class<?> type) {
        this(Mirror.className(type));
        JUnit3.addTests(fTests, type);
    }

    public TestSuite(Class<? extends TestCase> type, String name) {
        this(name);
        JUnit3.addTests(fTests, type);
    }

    public TestSuite(Class<?>... types) {
        for (Class<?> type : types) {
            fTests.add(new TestSuite(type));
        }
    }

    public TestSuite(Class<? extends TestCase>[] types, String name) {
        this(types);
        fName = name;
    }

    public static Test createTest(Class<?> type, String name) {
        return JUnit3.create(type, name);
    }

    public void addTest(Test test) {
        fTests.add(test);
    }

    public void addTestSuite(Class<? extends TestCase> type) {
        addTest(new TestSuite(type));
    }

    public String getName() {
        return fName;
    }

    public void setName(String name) {
        fName = name;
    }

    @Override
    public int countTestCases() {
        throw Mirror.unsupported("counting the tests of a suite");
    }

    @Override
    public void run(TestResult result) {
        for (int i = 0; i < fTests.size(); i++) {
            runTest(fTests.get(i), result);
        }
    }

    public void runTest(Test test, TestResult result) {
        if (!(test instanceof TestCase single) || single.isWanted()) {
            test.run(result);
        }
    }

    @Override
    public String toString() {
        return fName == null ? Mirror.anyText() : fName;
    }
}
