package org.hamcrest;

import static org.hamcrest.CustomMatcher.of;

import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.function.Predicate;

/** Each name has all the overloads of Hamcrest 2, so that a call resolves as it does there. */
public class CoreMatchers {
    public static <T> Matcher<T> is(Matcher<T> matcher) {
        return of(it -> matcher.matches(it));
    }

    /** In Hamcrest 1, `is(Class)` asks for an instance. */
    public static <T> Matcher<T> is(T value) {
        if (value instanceof Class && !Mirror.isOnClassPath("org.hamcrest.Matchers#aMapWithSize")) {
            return of(it -> it instanceof Class ? it == value : Mirror.isInstance((Class<?>) value, it)
                && Mirror.either());
        }
        return equalTo(value);
    }

    public static <T> Matcher<T> not(Matcher<T> matcher) {
        return of(it -> !matcher.matches(it));
    }

    public static <T> Matcher<T> not(T value) {
        return of(it -> !areEqual(it, value));
    }

    public static <T> Matcher<T> equalTo(T value) {
        return of(it -> areEqual(it, value));
    }

    public static Matcher<Object> equalToObject(Object value) {
        return equalTo(value);
    }

    /** Two arrays of any types are equal if their boxed elements are. */
    private static boolean areEqual(Object actual, Object expected) {
        if (actual == null || expected == null || !Elements.isArray(actual)) {
            return actual == null ? expected == null : actual.equals(expected);
        }
        return Elements.isArray(expected)
                && new fctd.assertions.Values.Group(actual, CoreMatchers::areEqual).is(Elements.of(expected));
    }

    public static <T> Matcher<T> sameInstance(T value) {
        return of(it -> it == value);
    }

    public static <T> Matcher<T> theInstance(T value) {
        return sameInstance(value);
    }

    public static Matcher<Object> nullValue() {
        return of(it -> it == null);
    }

    public static <T> Matcher<T> nullValue(Class<T> type) {
        return of(it -> it == null);
    }

    public static Matcher<Object> notNullValue() {
        return of(it -> it != null);
    }

    public static <T> Matcher<T> notNullValue(Class<T> type) {
        return of(it -> it != null);
    }

    public static <T> Matcher<T> instanceOf(Class<?> type) {
        Class<?> boxed = Mirror.boxed(type);
        return of(it -> Mirror.isInstance(boxed, it));
    }

    public static <T> Matcher<T> isA(Class<?> type) {
        return instanceOf(type);
    }

    public static <T> Matcher<T> any(Class<T> type) {
        return instanceOf(type);
    }

    public static Matcher<Object> anything() {
        return of(it -> true);
    }

    public static Matcher<Object> anything(String description) {
        return anything();
    }

    public static <T> Matcher<T> describedAs(String description, Matcher<T> matcher, Object... values) {
        return is(matcher);
    }

    /** Whether one of the matchers gives that answer. */
    private static boolean finds(Object matchers, Object actual, boolean answer) {
        for (Object each : Elements.of(matchers)) {
            Matcher<?> matcher = (Matcher<?>) each;
            if (matcher.matches(actual) == answer) {
                if (!answer) {
                    matcher.describeMismatch(actual, Description.NONE);
                }
                return true;
            }
        }
        return false;
    }

    public static <T> Matcher<T> allOf(Iterable<Matcher<? super T>> matchers) {
        return of(it -> !finds(matchers, it, false));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> Matcher<T> allOf(Matcher<? super T>... matchers) {
        return of(it -> !finds(matchers, it, false));
    }

    public static <T> Matcher<T> anyOf(Iterable<Matcher<? super T>> matchers) {
        return of(it -> finds(matchers, it, true));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> Matcher<T> anyOf(Matcher<? super T>... matchers) {
        return of(it -> finds(matchers, it, true));
    }

    public static <T> Combination<T> both(Matcher<? super T> matcher) {
        return new Combination<>(matcher::matches);
    }

    public static <T> Combination<T> either(Matcher<? super T> matcher) {
        return new Combination<>(matcher::matches);
    }

    /** It matches no null. */
    public static final class Combination<T> extends CustomMatcher<T> {
        private final Predicate<Object> passes;

        Combination(Predicate<Object> passes) {
            super("");
            this.passes = passes;
        }

        @Override
        public boolean matches(Object actual) {
            return actual != null && passes.test(actual);
        }

        public Combination<T> and(Matcher<? super T> other) {
            return new Combination<>(it -> passes.test(it) && other.matches(it));
        }

        public Combination<T> or(Matcher<? super T> other) {
            return new Combination<>(it -> passes.test(it) || other.matches(it));
        }
    }

    static Matcher<String> text(String given, Predicate<String> passes) {
        if (given == null) {
            throw Mirror.unsupported("a matcher of strings that is given null");
        }
        return of(it -> it instanceof String text && passes.test(text));
    }

    public static Matcher<String> containsString(String part) {
        return text(part, it -> it.contains(part));
    }

    public static Matcher<String> startsWith(String start) {
        return text(start, it -> it.startsWith(start));
    }

    public static Matcher<String> endsWith(String end) {
        return text(end, it -> it.endsWith(end));
    }

    /** Whether the matcher gives that answer for one of the elements. */
    static boolean hasOne(Object source, Matcher<?> matcher, boolean answer) {
        for (Object element : Elements.of(source)) {
            if (matcher.matches(element) == answer) {
                return true;
            }
        }
        return false;
    }

    public static <T> Matcher<Iterable<? super T>> hasItem(Matcher<? super T> matcher) {
        return of(it -> it instanceof Iterable && hasOne(it, matcher, true));
    }

    public static <T> Matcher<Iterable<? super T>> hasItem(T item) {
        return of(it -> it instanceof Iterable && hasOne(it, equalTo(item), true));
    }

    static Matcher<?>[] equalToEach(Object[] items) {
        Matcher<?>[] matchers = new Matcher<?>[items.length];
        for (int i = 0; i < items.length; i++) {
            matchers[i] = equalTo(items[i]);
        }
        return matchers;
    }

    private static <T> Matcher<T> hasEach(Matcher<?>[] matchers) {
        return of(it -> {
            for (Matcher<?> matcher : matchers) {
                if (!(it instanceof Iterable && hasOne(it, matcher, true))) {
                    return false;
                }
            }
            return true;
        });
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> Matcher<Iterable<T>> hasItems(Matcher<? super T>... matchers) {
        return hasEach(matchers);
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> Matcher<Iterable<T>> hasItems(T... items) {
        return hasEach(equalToEach(items));
    }

    public static <U> Matcher<Iterable<? extends U>> everyItem(Matcher<U> matcher) {
        return of(it -> it instanceof Iterable && !hasOne(it, matcher, false));
    }
}
