package org.junit.rules;

import fctd.runners.Mirror;
import fctd.runners.Rules;
import fctd.runners.Runner;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

public abstract class ExternalResource implements TestRule {
    @Override
    public Statement apply(Statement base, Description description) {
        return Rules.statement(() -> {
            before();
            Runner.always(base::evaluate, description.isTest() ? this::after : () -> Mirror.doubtfully(this::after));
        });
    }

    protected void before() throws Throwable {}

    protected void after() {}
}
