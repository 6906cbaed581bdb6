package com.google.common.truth;

import java.util.Optional;

public final class OptionalSubject extends Subject {
    OptionalSubject(Optional<?> actual) {
        super(actual);
    }

    public void isPresent() {
        assert ((Optional<?>) present()).isPresent();
    }

    public void isEmpty() {
        assert !((Optional<?>) present()).isPresent();
    }

    public void hasValue(Object expected) {
        java.util.Objects.requireNonNull(expected);
        isPresent();
        assert ((Optional<?>) actual).get().equals(expected);
    }
}
