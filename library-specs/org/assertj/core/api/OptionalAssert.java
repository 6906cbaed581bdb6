package org.assertj.core.api;

import fctd.assertions.Values;
import java.util.Optional;

public class OptionalAssert<T> extends AbstractAssert<OptionalAssert<T>, Optional<T>> {
    OptionalAssert(Optional<T> actual) {
        super(actual, OptionalAssert.class);
    }

    public OptionalAssert<T> isPresent() {
        return check(present().isPresent());
    }

    public OptionalAssert<T> isNotEmpty() {
        return isPresent();
    }

    public OptionalAssert<T> isEmpty() {
        return check(!present().isPresent());
    }

    public OptionalAssert<T> isNotPresent() {
        return isEmpty();
    }

    public OptionalAssert<T> contains(T expected) {
        if (expected == null) {
            throw new IllegalArgumentException();
        }
        return isPresent().check(Values.areEqual(actual.get(), expected));
    }

    public OptionalAssert<T> hasValue(T expected) {
        return contains(expected);
    }

    public ObjectAssert<T> get() {
        isPresent();
        return new ObjectAssert<>(actual.get());
    }
}
