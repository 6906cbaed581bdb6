package org.assertj.core.api;

import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.Collection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** For iterables, and for arrays of objects. */
@SuppressWarnings({"unchecked", "varargs"})
public class ListAssert<E> extends GroupAssert<ListAssert<E>, Object> {
    ListAssert(Object actual) {
        super(actual);
        if (Mirror.isOfTests(actual) && !(actual instanceof Collection)) {
            throw Mirror.unsupported("an `Iterable` of the tests, which AssertJ may go through several times,");
        }
    }

    private E[] elements() {
        return (E[]) Elements.of(present());
    }

    public ListAssert<E> contains(E... values) {
        return all(values);
    }

    public ListAssert<E> containsAll(Iterable<? extends E> values) {
        return all(values);
    }

    public ListAssert<E> containsAnyOf(E... values) {
        return check(group().hasAny(some(values)));
    }

    public ListAssert<E> doesNotContain(E... values) {
        return none(values);
    }

    public ListAssert<E> doesNotContainAnyElementsOf(Iterable<? extends E> values) {
        return none(values);
    }

    public ListAssert<E> containsOnly(E... values) {
        return only(values);
    }

    public ListAssert<E> hasSameElementsAs(Iterable<? extends E> values) {
        return only(values);
    }

    public ListAssert<E> containsExactly(E... values) {
        return exactly(values);
    }

    public ListAssert<E> containsExactlyElementsOf(Iterable<? extends E> values) {
        return exactly(values);
    }

    public ListAssert<E> containsExactlyInAnyOrder(E... values) {
        return inAnyOrder(values);
    }

    public ListAssert<E> containsExactlyInAnyOrderElementsOf(Iterable<? extends E> values) {
        return inAnyOrder(values);
    }

    public ListAssert<E> startsWith(E... values) {
        return starting(values);
    }

    public ListAssert<E> endsWith(E... values) {
        return ending(values);
    }

    public ListAssert<E> containsNull() {
        return check(count(it -> it == null) > 0);
    }

    public ListAssert<E> doesNotContainNull() {
        return noneMatch(it -> it == null);
    }

    private int count(Predicate<? super E> passes) {
        int count = 0;
        for (E element : elements()) {
            count += passes.test(element) ? 1 : 0;
        }
        return count;
    }

    public ListAssert<E> allMatch(Predicate<? super E> passes) {
        requireGiven(passes);
        return check(count(passes) == elements().length);
    }

    public ListAssert<E> anyMatch(Predicate<? super E> passes) {
        requireGiven(passes);
        for (E element : elements()) {
            if (passes.test(element)) {
                return this;
            }
        }
        return check(false);
    }

    public ListAssert<E> noneMatch(Predicate<? super E> passes) {
        requireGiven(passes);
        return check(count(passes) == 0);
    }

    public ListAssert<E> allSatisfy(Consumer<? super E> demands) {
        requireGiven(demands);
        for (E element : elements()) {
            new ObjectAssert<>(element).satisfies(demands);
        }
        return this;
    }

    public <V> ListAssert<V> extracting(Function<? super E, V> getter) {
        requireGiven(getter);
        List<V> values = new ArrayList<>();
        for (E element : elements()) {
            values.add(getter.apply(element));
        }
        return new ListAssert<>(values);
    }

    public ObjectAssert<E> element(int at) {
        E[] elements = elements();
        assert 0 <= at && at < elements.length;
        return new ObjectAssert<>(elements[at]);
    }

    public ObjectAssert<E> first() {
        return element(0);
    }

    public ObjectAssert<E> last() {
        return element(elements().length - 1);
    }

    public ObjectAssert<E> singleElement() {
        return hasSize(1).first();
    }
}
