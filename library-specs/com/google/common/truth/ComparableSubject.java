package com.google.common.truth;

import fctd.assertions.Values;

public class ComparableSubject<T> extends Subject {
    ComparableSubject(T actual) {
        super(actual);
    }

    @Override
    public ComparableSubject<T> named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    public void isEquivalentAccordingToCompareTo(T other) {
        assert Values.compare(actual, other) == 0;
    }

    public final void isGreaterThan(T other) {
        assert Values.compare(actual, other) > 0;
    }

    public final void isLessThan(T other) {
        assert Values.compare(actual, other) < 0;
    }

    public final void isAtLeast(T other) {
        assert Values.compare(actual, other) >= 0;
    }

    public final void isAtMost(T other) {
        assert Values.compare(actual, other) <= 0;
    }
}
