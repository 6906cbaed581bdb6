package org.hamcrest;

public class MatcherAssert {
    public static <T> void assertThat(T actual, Matcher<? super T> matcher) {
        assert matcher.matches(actual);
    }

    public static <T> void assertThat(String reason, T actual, Matcher<? super T> matcher) {
        assert matcher.matches(actual);
    }

    public static void assertThat(String reason, boolean assertion) {
        assert assertion;
    }
}
