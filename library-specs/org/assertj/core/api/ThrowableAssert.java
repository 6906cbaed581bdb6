package org.assertj.core.api;

import fctd.runners.Mirror;
import java.util.Objects;

/** It also stands for what `assertThatExceptionOfType` leads to, whose methods begin with `with`. */
public class ThrowableAssert extends AbstractAssert<ThrowableAssert, Throwable> {
    public interface ThrowingCallable {
        void call() throws Throwable;
    }

    /** Waits for the code. Null stands for no exception. */
    public static final class OfType {
        private final Class<?> type;

        OfType(Class<?> type) {
            this.type = type;
        }

        public OfType as(String description, Object... arguments) {
            return this;
        }

        public ThrowableAssert isThrownBy(ThrowingCallable code) {
            ThrowableAssert thrown = new ThrowableAssert(Assertions.catchThrowable(code));
            return thrown.check(type == null ? thrown.actual == null : Mirror.isInstance(type, thrown.actual));
        }
    }

    public ThrowableAssert(Throwable actual) {
        super(actual, ThrowableAssert.class);
    }

    private String message() {
        String message = present().getMessage();
        assert message != null;
        return message;
    }

    public void doesNotThrowAnyException() {
        isNull();
    }

    public ThrowableAssert hasMessage(String expected) {
        return check(Objects.equals(present().getMessage(), expected));
    }

    public ThrowableAssert hasMessageContaining(String part) {
        return check(message().contains(part));
    }

    public ThrowableAssert hasMessageStartingWith(String start) {
        return check(message().startsWith(start));
    }

    public ThrowableAssert hasMessageEndingWith(String end) {
        return check(message().endsWith(end));
    }

    public ThrowableAssert hasNoCause() {
        return check(present().getCause() == null);
    }

    public ThrowableAssert hasCauseInstanceOf(Class<? extends Throwable> type) {
        return check(Mirror.isInstance(type, present().getCause()));
    }

    public ThrowableAssert withMessage(String expected) {
        return hasMessage(expected);
    }

    public ThrowableAssert withMessageContaining(String part) {
        return hasMessageContaining(part);
    }

    public ThrowableAssert withMessageStartingWith(String start) {
        return hasMessageStartingWith(start);
    }

    public ThrowableAssert withMessageEndingWith(String end) {
        return hasMessageEndingWith(end);
    }

    public ThrowableAssert withNoCause() {
        return hasNoCause();
    }

    public ThrowableAssert withCauseInstanceOf(Class<? extends Throwable> type) {
        return hasCauseInstanceOf(type);
    }
}
