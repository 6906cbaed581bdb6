package com.google.common.truth;

import fctd.assertions.Values;
import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.Arrays;
import java.util.Objects;

/** For arrays of all kinds. */
public final class ArraySubject extends Subject {
    ArraySubject(Object actual) {
        super(actual);
    }

    private Object[] elements() {
        return Elements.of(Objects.requireNonNull(actual));
    }

    /** Early releases refuse null, and to compare floating-point values exactly. */
    @Override
    boolean isEqual(Object expected) {
        boolean isReal = actual instanceof double[] || actual instanceof float[];
        if (actual == null || expected == null
            || (isReal && Mirror.isOnClassPath("com.google.common.truth.TestVerb"))) {
            throw Mirror.unsupported("this comparison of arrays, which the releases of Truth make differently,");
        }
        return Values.areEqual(actual, expected);
    }

    @Override
    public ArraySubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    public void isEmpty() {
        assert elements().length == 0;
    }

    public void isNotEmpty() {
        assert elements().length > 0;
    }

    public void hasLength(int length) {
        asList().hasSize(length);
    }

    public IterableSubject asList() {
        return new IterableSubject(Arrays.asList(elements()));
    }
}
