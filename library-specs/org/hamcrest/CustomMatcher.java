package org.hamcrest;

import java.util.function.Predicate;

public abstract class CustomMatcher<T> extends BaseMatcher<T> {
    public CustomMatcher(String description) {
        if (description == null) {
            throw new IllegalArgumentException();
        }
    }

    static <T> Matcher<T> of(Predicate<Object> passes) {
        return new CustomMatcher<T>("") {
            @Override
            public boolean matches(Object actual) {
                return passes.test(actual);
            }
        };
    }

    @Override
    public final void describeTo(Description description) {}
}
