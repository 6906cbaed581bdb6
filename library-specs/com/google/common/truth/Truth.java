package com.google.common.truth;

import java.util.Map;
import java.util.Optional;

public class Truth {
    Truth() {}

    public static StandardSubjectBuilder assert_() {
        return new StandardSubjectBuilder();
    }

    public static StandardSubjectBuilder assertWithMessage(String message) {
        return assert_();
    }

    public static StandardSubjectBuilder assertWithMessage(String format, Object... arguments) {
        return assert_().withMessage(format, arguments);
    }

    public static Subject assertThat(Object actual) {
        return assert_().that(actual);
    }

    public static <T extends Comparable<?>> ComparableSubject<T> assertThat(T actual) {
        return assert_().that(actual);
    }

    public static ComparableSubject<Integer> assertThat(Integer actual) {
        return assert_().that(actual);
    }

    public static LongSubject assertThat(Long actual) {
        return assert_().that(actual);
    }

    public static DoubleSubject assertThat(Double actual) {
        return assert_().that(actual);
    }

    public static FloatSubject assertThat(Float actual) {
        return assert_().that(actual);
    }

    public static BooleanSubject assertThat(Boolean actual) {
        return assert_().that(actual);
    }

    public static StringSubject assertThat(String actual) {
        return assert_().that(actual);
    }

    public static IterableSubject assertThat(Iterable<?> actual) {
        return assert_().that(actual);
    }

    public static MapSubject assertThat(Map<?, ?> actual) {
        return assert_().that(actual);
    }

    public static ThrowableSubject assertThat(Throwable actual) {
        return assert_().that(actual);
    }

    public static <T> ArraySubject assertThat(T[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(int[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(long[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(short[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(byte[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(char[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(double[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(float[] actual) {
        return assert_().that(actual);
    }

    public static ArraySubject assertThat(boolean[] actual) {
        return assert_().that(actual);
    }

    public static <T> OptionalSubject assertThat(Optional<T> actual) {
        return assert_().that(actual);
    }
}
