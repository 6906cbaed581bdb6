package org.hamcrest;

import fctd.runners.Member;
import fctd.runners.Mirror;

public abstract class TypeSafeMatcher<T> extends BaseMatcher<T> {
    private final Class<?> type;

    protected TypeSafeMatcher() {
        type = parameterOf(this, "matchesSafely", 1);
    }

    protected TypeSafeMatcher(Class<?> type) {
        this.type = type;
    }

    /** The type of the first parameter of the matcher's own method. */
    static Class<?> parameterOf(Object matcher, String name, int count) {
        return Member.method(Mirror.classOf(matcher), name, count).parameters()[0];
    }

    protected abstract boolean matchesSafely(T item);

    protected void describeMismatchSafely(T item, Description description) {}

    @SuppressWarnings("unchecked")
    @Override
    public final boolean matches(Object item) {
        return Mirror.isInstance(type, item) && matchesSafely((T) item);
    }

    @SuppressWarnings("unchecked")
    @Override
    public final void describeMismatch(Object item, Description description) {
        if (Mirror.isInstance(type, item)) {
            describeMismatchSafely((T) item, description);
        }
    }
}
