package org.hamcrest;

import static org.hamcrest.CustomMatcher.of;

import fctd.assertions.Values;
import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Each name has all the overloads of Hamcrest 2, so that a call resolves as it does there. */
@SuppressWarnings("varargs")
public class Matchers extends CoreMatchers {
    private static <T> Matcher<T> compared(T other, IntPredicate passes) {
        return of(it -> {
            int[] sign = new int[1];
            if (it != null && Mirror.caught(ClassCastException.class,
                () -> sign[0] = Values.compare(it, other)) != null) {
                throw Mirror.unsupported("a matcher that compares objects of different classes");
            }
            return it != null && passes.test(sign[0]);
        });
    }

    public static <T extends Comparable<T>> Matcher<T> comparesEqualTo(T other) {
        return compared(other, sign -> sign == 0);
    }

    public static <T extends Comparable<T>> Matcher<T> greaterThan(T other) {
        return compared(other, sign -> sign > 0);
    }

    public static <T extends Comparable<T>> Matcher<T> greaterThanOrEqualTo(T other) {
        return compared(other, sign -> sign >= 0);
    }

    public static <T extends Comparable<T>> Matcher<T> lessThan(T other) {
        return compared(other, sign -> sign < 0);
    }

    public static <T extends Comparable<T>> Matcher<T> lessThanOrEqualTo(T other) {
        return compared(other, sign -> sign <= 0);
    }

    public static Matcher<Double> closeTo(double value, double error) {
        return of(it -> it instanceof Double real && Math.abs(real - value) - error <= 0);
    }

    public static Matcher<Double> notANumber() {
        return of(it -> it instanceof Double real && real.isNaN());
    }

    public static Matcher<String> equalToIgnoringCase(String other) {
        return text(other, it -> other.equalsIgnoreCase(it));
    }

    public static Matcher<String> emptyString() {
        return text("", it -> it.isEmpty());
    }

    public static Matcher<String> emptyOrNullString() {
        return of(it -> it == null || emptyString().matches(it));
    }

    public static Matcher<String> isEmptyString() {
        return emptyString();
    }

    public static Matcher<String> isEmptyOrNullString() {
        return emptyOrNullString();
    }

    public static Matcher<String> matchesPattern(String pattern) {
        "".matches(pattern);
        return text(pattern, it -> it.matches(pattern));
    }

    public static <T> Matcher<T> hasToString(Matcher<? super String> matcher) {
        return of(it -> it != null && matcher.matches(it.toString()));
    }

    public static <T> Matcher<T> hasToString(String text) {
        return hasToString(equalTo(text));
    }

    public static <T> Matcher<T> in(Collection<T> values) {
        return of(it -> values.contains(it));
    }

    public static <T> Matcher<T> in(T[] values) {
        return in(java.util.Arrays.asList(values));
    }

    public static <T> Matcher<T> isIn(Collection<T> values) {
        return in(values);
    }

    public static <T> Matcher<T> isIn(T[] values) {
        return in(values);
    }

    @SafeVarargs
    public static <T> Matcher<T> oneOf(T... values) {
        return in(values);
    }

    @SafeVarargs
    public static <T> Matcher<T> isOneOf(T... values) {
        return in(values);
    }

    public static <E> Matcher<Collection<? extends E>> empty() {
        return of(it -> it instanceof Collection<?> all && all.isEmpty());
    }

    public static <E> Matcher<Iterable<? extends E>> emptyIterable() {
        return of(it -> it instanceof Iterable<?> all && !all.iterator().hasNext());
    }

    public static <E> Matcher<Collection<? extends E>> hasSize(Matcher<? super Integer> size) {
        return of(it -> it instanceof Collection<?> all && size.matches(all.size()));
    }

    public static <E> Matcher<Collection<? extends E>> hasSize(int size) {
        return hasSize(equalTo(size));
    }

    public static <E> Matcher<Iterable<E>> iterableWithSize(Matcher<? super Integer> size) {
        return of(it -> it instanceof Iterable && size.matches(Elements.of(it).length));
    }

    public static <E> Matcher<Iterable<E>> iterableWithSize(int size) {
        return iterableWithSize(equalTo(size));
    }

    /** In any order, each element takes the first matcher that is left for it. */
    private static <T> Matcher<T> listing(boolean isArray, boolean isOrdered, Object given) {
        Object[] matchers = Elements.of(given);
        if (isOrdered && matchers.length == 0) {
            throw Mirror.unsupported("a list of no matchers");
        }
        Values.Group group = new Values.Group(matchers, (matcher, element) -> ((Matcher<?>) matcher).matches(element));
        return of(it -> {
            if (!(isArray ? it instanceof Object[] : it instanceof Iterable)) {
                return false;
            }
            Object[] elements = Elements.of(it);
            return isOrdered ? group.is(elements) : elements.length == matchers.length && group.hasEach(elements);
        });
    }

    @SafeVarargs
    public static <E> Matcher<Iterable<? extends E>> contains(E... items) {
        return listing(false, true, equalToEach(items));
    }

    public static <E> Matcher<Iterable<? extends E>> contains(Matcher<? super E> matcher) {
        return listing(false, true, new Object[] {matcher});
    }

    @SafeVarargs
    public static <E> Matcher<Iterable<? extends E>> contains(Matcher<? super E>... matchers) {
        return listing(false, true, matchers);
    }

    public static <E> Matcher<Iterable<? extends E>> contains(List<Matcher<? super E>> matchers) {
        return listing(false, true, matchers);
    }

    @SafeVarargs
    public static <T> Matcher<Iterable<? extends T>> containsInAnyOrder(T... items) {
        return listing(false, false, equalToEach(items));
    }

    @SafeVarargs
    public static <T> Matcher<Iterable<? extends T>> containsInAnyOrder(Matcher<? super T>... matchers) {
        return listing(false, false, matchers);
    }

    public static <T> Matcher<Iterable<? extends T>> containsInAnyOrder(Collection<Matcher<? super T>> matchers) {
        return listing(false, false, matchers);
    }

    @SafeVarargs
    public static <E> Matcher<E[]> arrayContaining(E... items) {
        return listing(true, true, equalToEach(items));
    }

    @SafeVarargs
    public static <E> Matcher<E[]> arrayContaining(Matcher<? super E>... matchers) {
        return listing(true, true, matchers);
    }

    public static <E> Matcher<E[]> arrayContaining(List<Matcher<? super E>> matchers) {
        return listing(true, true, matchers);
    }

    @SafeVarargs
    public static <E> Matcher<E[]> arrayContainingInAnyOrder(E... items) {
        return listing(true, false, equalToEach(items));
    }

    @SafeVarargs
    public static <E> Matcher<E[]> arrayContainingInAnyOrder(Matcher<? super E>... matchers) {
        return listing(true, false, matchers);
    }

    public static <E> Matcher<E[]> arrayContainingInAnyOrder(Collection<Matcher<? super E>> matchers) {
        return listing(true, false, matchers);
    }

    public static <T> Matcher<T[]> hasItemInArray(Matcher<? super T> matcher) {
        return of(it -> it instanceof Object[] && hasOne(it, matcher, true));
    }

    public static <T> Matcher<T[]> hasItemInArray(T item) {
        return of(it -> it instanceof Object[] && hasOne(it, equalTo(item), true));
    }

    public static <E> Matcher<E[]> arrayWithSize(Matcher<? super Integer> size) {
        return of(it -> it instanceof Object[] array && size.matches(array.length));
    }

    public static <E> Matcher<E[]> arrayWithSize(int size) {
        return arrayWithSize(equalTo(size));
    }

    public static <E> Matcher<E[]> emptyArray() {
        return arrayWithSize(0);
    }

    public static <K, V> Matcher<Map<? extends K, ? extends V>> aMapWithSize(Matcher<? super Integer> size) {
        return of(it -> it instanceof Map<?, ?> map && size.matches(map.size()));
    }

    public static <K, V> Matcher<Map<? extends K, ? extends V>> aMapWithSize(int size) {
        return aMapWithSize(equalTo(size));
    }

    public static <K, V> Matcher<Map<? extends K, ? extends V>> anEmptyMap() {
        return aMapWithSize(0);
    }

    private static <T> Matcher<T> entry(Matcher<?> key, Matcher<?> value) {
        Matcher<?> fits = of(it -> key.matches(((Map.Entry<?, ?>) it).getKey())
            && value.matches(((Map.Entry<?, ?>) it).getValue()));
        return of(it -> it instanceof Map<?, ?> map && hasOne(map.entrySet(), fits, true));
    }

    public static <K, V> Matcher<Map<? extends K, ? extends V>> hasEntry(Matcher<? super K> key,
            Matcher<? super V> value) {
        return entry(key, value);
    }

    public static <K, V> Matcher<Map<? extends K, ? extends V>> hasEntry(K key, V value) {
        return entry(equalTo(key), equalTo(value));
    }

    public static <K> Matcher<Map<? extends K, ?>> hasKey(Matcher<? super K> key) {
        return entry(key, anything());
    }

    public static <K> Matcher<Map<? extends K, ?>> hasKey(K key) {
        return entry(equalTo(key), anything());
    }

    public static <V> Matcher<Map<?, ? extends V>> hasValue(Matcher<? super V> value) {
        return entry(anything(), value);
    }

    public static <V> Matcher<Map<?, ? extends V>> hasValue(V value) {
        return entry(anything(), equalTo(value));
    }
}
