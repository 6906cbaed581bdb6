package com.google.common.truth;

public final class LongSubject extends ComparableSubject<Long> {
    LongSubject(Long actual) {
        super(actual);
    }

    @Override
    public LongSubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    public void isGreaterThan(int other) {
        isGreaterThan((Long) (long) other);
    }

    public void isLessThan(int other) {
        isLessThan((Long) (long) other);
    }

    public void isAtLeast(int other) {
        isAtLeast((Long) (long) other);
    }

    public void isAtMost(int other) {
        isAtMost((Long) (long) other);
    }
}
