package org.junit.rules;

import org.junit.runner.Description;
import org.junit.runners.model.Statement;

public class RuleChain implements TestRule {
    private final RuleChain outer;
    private final TestRule innermost;

    private RuleChain(RuleChain outer, TestRule innermost) {
        this.outer = outer;
        this.innermost = innermost;
    }

    public static RuleChain emptyRuleChain() {
        return new RuleChain(null, null);
    }

    public static RuleChain outerRule(TestRule rule) {
        return emptyRuleChain().around(rule);
    }

    public RuleChain around(TestRule rule) {
        if (rule == null) {
            throw new NullPointerException();
        }
        return new RuleChain(this, rule);
    }

    @Override
    public Statement apply(Statement base, Description description) {
        return outer == null ? base : outer.apply(innermost.apply(base, description), description);
    }
}
