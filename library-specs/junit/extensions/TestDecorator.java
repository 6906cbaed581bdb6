package junit.extensions;

import junit.framework.Assert;
import junit.framework.Test;
import junit.framework.TestResult;

@SuppressWarnings("deprecation")
public class TestDecorator extends Assert implements Test {
    protected Test fTest;

    public TestDecorator(Test test) {
        fTest = test;
    }

    public Test getTest() {
        return fTest;
    }

    public void basicRun(TestResult result) {
        fTest.run(result);
    }

    @Override
    public int countTestCases() {
        return fTest.countTestCases();
    }

    @Override
    public void run(TestResult result) {
        basicRun(result);
    }
}
