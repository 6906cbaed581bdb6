package org.junit.rules;

import fctd.runners.Rules;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

public abstract class Verifier implements TestRule {
    @Override
    public Statement apply(Statement base, Description description) {
        return Rules.statement(() -> {
            base.evaluate();
            verify();
        });
    }

    protected void verify() throws Throwable {}
}
