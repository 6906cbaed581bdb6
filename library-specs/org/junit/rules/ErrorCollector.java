package org.junit.rules;

import fctd.runners.Mirror;
import org.hamcrest.Matcher;

/** What it collects fails the test in the end, and so fails it here at once. */
public class ErrorCollector extends Verifier {
    public void addError(Throwable error) {
        if (Mirror.isWatched()) {
            throw Mirror.unsupported("a collected error that another rule may catch");
        }
        throw Mirror.fail("an error is collected");
    }

    public <T> void checkThat(T value, Matcher<T> matcher) {
        if (Mirror.attempt(() -> org.hamcrest.MatcherAssert.assertThat(value, matcher)) != null) {
            addError(null);
        }
    }

    public <T> void checkThat(String reason, T value, Matcher<T> matcher) {
        checkThat(value, matcher);
    }
}
