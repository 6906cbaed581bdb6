package org.hamcrest;

import fctd.runners.Mirror;

public abstract class TypeSafeDiagnosingMatcher<T> extends BaseMatcher<T> {
    private final Class<?> type;

    protected TypeSafeDiagnosingMatcher() {
        type = TypeSafeMatcher.parameterOf(this, "matchesSafely", 2);
    }

    protected TypeSafeDiagnosingMatcher(Class<?> type) {
        this.type = type;
    }

    protected abstract boolean matchesSafely(T item, Description description);

    @SuppressWarnings("unchecked")
    @Override
    public final boolean matches(Object item) {
        return Mirror.isInstance(type, item) && matchesSafely((T) item, Description.NONE);
    }

    @Override
    public final void describeMismatch(Object item, Description description) {
        matches(item);
    }
}
