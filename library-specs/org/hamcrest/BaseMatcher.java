package org.hamcrest;

import fctd.runners.Mirror;

public abstract class BaseMatcher<T> implements Matcher<T> {
    @Override
    public void describeMismatch(Object actual, Description description) {}

    @Override
    public String toString() {
        return Mirror.anyText();
    }
}
