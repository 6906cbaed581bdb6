package org.junit.rules;

import fctd.runners.Bag;
import fctd.runners.Mirror;
import fctd.runners.Rules;
import java.util.function.Predicate;
import org.hamcrest.Matcher;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

public class ExpectedException implements TestRule {
    private final Bag<Predicate<Throwable>> demands = new Bag<>();

    private ExpectedException() {}

    public static ExpectedException none() {
        return new ExpectedException();
    }

    public ExpectedException handleAssertionErrors() {
        return this;
    }

    public ExpectedException reportMissingExceptionWithMessage(String message) {
        return this;
    }

    public final boolean isAnyExceptionExpected() {
        return demands.size() > 0;
    }

    private void demand(Class<?> type, Predicate<Throwable> demand) {
        if (demands.size() == 0) {
            Mirror.expect(type);
        }
        demands.add(demand);
    }

    public void expect(Class<? extends Throwable> type) {
        demand(type, it -> Mirror.isInstance(type, it));
    }

    public void expect(Matcher<?> matcher) {
        demand(Throwable.class, matcher::matches);
    }

    public void expectMessage(String part) {
        demand(Throwable.class, it -> {
            String message = it.getMessage();
            return message != null && message.contains(part);
        });
    }

    public void expectMessage(Matcher<String> matcher) {
        demand(Throwable.class, it -> matcher.matches(it.getMessage()));
    }

    public void expectCause(Matcher<?> matcher) {
        demand(Throwable.class, it -> matcher.matches(it.getCause()));
    }

    @Override
    public Statement apply(Statement base, Description description) {
        return Rules.statement(() -> {
            try {
                base.evaluate();
            } catch (Throwable thrown) {
                if (!isAnyExceptionExpected()) {
                    throw thrown;
                }
                for (int i = 0; i < demands.size(); i++) {
                    if (!demands.get(i).test(thrown)) {
                        throw Mirror.fail("the test may throw an exception other than the one that it expects");
                    }
                }
                return;
            }
            if (isAnyExceptionExpected()) {
                throw Mirror.fail("the test can end without the exception that it expects");
            }
        });
    }
}
