package org.junit.rules;

import fctd.runners.Rules;
import fctd.runners.Runner;
import org.junit.AssumptionViolatedException;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

public abstract class TestWatcher implements TestRule {
    @Override
    public Statement apply(Statement base, Description description) {
        return Rules.statement(() -> {
            if (Runner.outcome(() -> starting(description)) != null) {
                throw fctd.runners.Mirror.unsupported("an exception in a watcher's `starting`");
            }
            Runner.always(() -> watch(base, description), () -> finished(description));
        });
    }

    private void watch(Statement base, Description description) throws Throwable {
        Throwable thrown = Runner.outcome(base::evaluate);
        if (thrown == null) {
            succeeded(description);
            return;
        }
        Runner.always(() -> {
            throw thrown;
        }, () -> {
            if (thrown instanceof AssumptionViolatedException abort) {
                skipped(abort, description);
            } else {
                failed(thrown, description);
            }
        });
    }

    protected void starting(Description description) {}

    protected void succeeded(Description description) {}

    protected void failed(Throwable thrown, Description description) {}

    protected void skipped(AssumptionViolatedException thrown, Description description) {}

    protected void finished(Description description) {}
}
