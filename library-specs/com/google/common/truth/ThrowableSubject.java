package com.google.common.truth;

public class ThrowableSubject extends Subject {
    ThrowableSubject(Throwable actual) {
        super(actual);
    }

    public final StringSubject hasMessageThat() {
        return new StringSubject(((Throwable) actual).getMessage());
    }

    public final ThrowableSubject hasCauseThat() {
        return new ThrowableSubject(((Throwable) actual).getCause());
    }

    public void hasMessage(String expected) {
        hasMessageThat().isEqualTo(expected);
    }
}
