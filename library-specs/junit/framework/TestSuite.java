package junit.framework;

import fctd.runners.Bag;
import fctd.runners.JUnit3;
import fctd.runners.Mirror;
import java.util.Enumeration;
import java.util.Vector;

/** Of the tests of a class, it makes only the one that is being verified, until it is asked for them all. */
public class TestSuite implements Test {
    private Bag<Test> fTests = new Bag<>();
    /** The class whose other tests have not been made, and how many of its own come first in `fTests`. */
    private Class<?> unlisted;
    private int own;
    private String fName;

    public TestSuite() {}

    public TestSuite(String name) {
        fName = name;
    }

    public TestSuite(Class<?> type) {
        this(Mirror.className(type));
        addTestsOf(type);
    }

    public TestSuite(Class<? extends TestCase> type, String name) {
        this(name);
        addTestsOf(type);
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

    private void addTestsOf(Class<?> type) {
        JUnit3.addTests(fTests, type);
        unlisted = type;
        own = fTests.size();
    }

    private Bag<Test> all() {
        if (unlisted != null) {
            Bag<Test> all = JUnit3.allTests(unlisted, own == 0 ? null : (TestCase) fTests.get(0));
            for (int i = own; i < fTests.size(); i++) {
                all.add(fTests.get(i));
            }
            fTests = all;
            unlisted = null;
        }
        return fTests;
    }

    public int testCount() {
        return all().size();
    }

    public Test testAt(int index) {
        return tests(all()).get(index);
    }

    public Enumeration<Test> tests() {
        return tests(all()).elements();
    }

    private static Vector<Test> tests(Bag<Test> all) {
        Vector<Test> tests = new Vector<>();
        for (int i = 0; i < all.size(); i++) {
            tests.add(all.get(i));
        }
        return tests;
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
        int count = 0;
        for (int i = 0; i < all().size(); i++) {
            count += fTests.get(i).countTestCases();
        }
        return count;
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
