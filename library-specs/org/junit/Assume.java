package org.junit;

import org.hamcrest.Matcher;

public class Assume {
    public static void assumeTrue(boolean condition) {
        if (!condition) {
            throw new AssumptionViolatedException(null);
        }
    }

    public static void assumeTrue(String message, boolean condition) {
        assumeTrue(condition);
    }

    public static void assumeFalse(boolean condition) {
        assumeTrue(!condition);
    }

    public static void assumeFalse(String message, boolean condition) {
        assumeTrue(!condition);
    }

    public static void assumeNotNull(Object... values) {
        assumeTrue(values != null);
        for (Object value : values) {
            assumeTrue(value != null);
        }
    }

    public static void assumeNoException(Throwable thrown) {
        if (thrown != null) {
            throw new AssumptionViolatedException(null, thrown);
        }
    }

    public static void assumeNoException(String message, Throwable thrown) {
        assumeNoException(thrown);
    }

    public static <T> void assumeThat(T actual, Matcher<T> matcher) {
        assumeTrue(matcher.matches(actual));
    }

    public static <T> void assumeThat(String message, T actual, Matcher<T> matcher) {
        assumeTrue(matcher.matches(actual));
    }
}
