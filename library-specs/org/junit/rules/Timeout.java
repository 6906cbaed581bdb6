package org.junit.rules;

import fctd.runners.Rules;
import fctd.runners.Runner;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

/** Time is not modelled, but the thread that it runs the test on is. */
public class Timeout implements TestRule {
    public Timeout(int millis) {}

    public Timeout(long timeout, TimeUnit unit) {
        Objects.requireNonNull(unit);
    }

    public static Timeout millis(long millis) {
        return new Timeout(0);
    }

    public static Timeout seconds(long seconds) {
        return new Timeout(0);
    }

    @Override
    public Statement apply(Statement base, Description description) {
        return Rules.statement(() -> Runner.onOwnThread(base::evaluate));
    }
}
