package junit.extensions;

import fctd.runners.Mirror;
import junit.framework.Test;
import junit.framework.TestResult;

public class TestSetup extends TestDecorator {
    public TestSetup(Test test) {
        super(test);
    }

    @Override
    public void run(TestResult result) {
        result.runProtected(this, () -> {
            setUp();
            basicRun(result);
            Mirror.doubtfully(this::tearDown);
        });
    }

    protected void setUp() throws Exception {}

    protected void tearDown() throws Exception {}
}
