import javasoft.sqe.javatest.Status;
import javasoft.sqe.javatest.lib.MultiTest;

public class StatusTests extends MultiTest {
    public Status passes() {
        return Integer.parseInt("1") == 1 ? Status.passed("OK") : Status.failed("wrong");
    }

    public Status fails() { //~ contradicted
        return Integer.parseInt("1") == 2 ? Status.passed("OK") : Status.failed("wrong");
    }

    public Status constructsAFailure() { //~ contradicted
        return new Status(Status.FAILED, "wrong");
    }

    public Status returnsNull() { //~ contradicted
        return null;
    }
}
