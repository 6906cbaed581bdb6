package junit.extensions;

import junit.framework.Test;
import junit.framework.TestResult;

public class RepeatedTest extends TestDecorator {
    private final int times;

    public RepeatedTest(Test test, int times) {
        super(test);
        if (times < 0) {
            throw new IllegalArgumentException();
        }
        this.times = times;
    }

    @Override
    public int countTestCases() {
        return super.countTestCases() * times;
    }

    @Override
    public void run(TestResult result) {
        for (int i = 0; i < times; i++) {
            super.run(result);
        }
    }
}
