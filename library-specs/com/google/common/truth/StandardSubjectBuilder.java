package com.google.common.truth;

import fctd.runners.Mirror;
import java.util.Map;
import java.util.Optional;

public class StandardSubjectBuilder {
    StandardSubjectBuilder() {}

    /** A message needs one `%s` for each of its arguments. */
    static void checkFormat(String format, Object[] arguments) {
        int count = 0;
        for (int at = format.indexOf("%s"); at >= 0; at = format.indexOf("%s", at + 2)) {
            count++;
        }
        if (count != arguments.length) {
            throw Mirror.unsupported("a message whose `%s` do not match its arguments");
        }
    }

    public StandardSubjectBuilder withMessage(String message) {
        return this;
    }

    public StandardSubjectBuilder withMessage(String format, Object... arguments) {
        checkFormat(format, arguments);
        return this;
    }

    public void fail() {
        assert false;
    }

    public Subject that(Object actual) {
        return new Subject(actual);
    }

    public <T extends Comparable<?>> ComparableSubject<T> that(T actual) {
        return new ComparableSubject<>(actual);
    }

    public ComparableSubject<Integer> that(Integer actual) {
        return new ComparableSubject<>(actual);
    }

    public LongSubject that(Long actual) {
        return new LongSubject(actual);
    }

    public DoubleSubject that(Double actual) {
        return new DoubleSubject(actual);
    }

    public FloatSubject that(Float actual) {
        return new FloatSubject(actual);
    }

    public BooleanSubject that(Boolean actual) {
        return new BooleanSubject(actual);
    }

    public StringSubject that(String actual) {
        return new StringSubject(actual);
    }

    public IterableSubject that(Iterable<?> actual) {
        return new IterableSubject(actual);
    }

    public MapSubject that(Map<?, ?> actual) {
        return new MapSubject(actual);
    }

    public ThrowableSubject that(Throwable actual) {
        return new ThrowableSubject(actual);
    }

    public OptionalSubject that(Optional<?> actual) {
        return new OptionalSubject(actual);
    }

    public <T> ArraySubject that(T[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(int[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(long[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(short[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(byte[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(char[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(double[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(float[] actual) {
        return new ArraySubject(actual);
    }

    public ArraySubject that(boolean[] actual) {
        return new ArraySubject(actual);
    }
}
