package com.google.common.truth;

import fctd.assertions.Values;
import fctd.runners.Elements;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Collection;

public class IterableSubject extends Subject {
    IterableSubject(Iterable<?> actual) {
        super(actual);
    }

    private Values.Group group() {
        return new Values.Group(java.util.Objects.requireNonNull(actual), Subject::areEqual);
    }

    private int size() {
        return actual instanceof Collection<?> all ? all.size() : group().elements.length;
    }

    @Override
    public IterableSubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    public final void isEmpty() {
        assert size() == 0;
    }

    public final void isNotEmpty() {
        assert size() > 0;
    }

    public final void hasSize(int size) {
        if (size < 0) {
            throw new IllegalArgumentException();
        }
        assert size() == size;
    }

    public final void contains(Object element) {
        assert has(java.util.Objects.requireNonNull(actual), element);
    }

    public final void doesNotContain(Object element) {
        assert !has(java.util.Objects.requireNonNull(actual), element);
    }

    public final void containsNoDuplicates() {
        Object[] all = group().elements;
        assert new HashSet<>(Arrays.asList(all)).size() == all.length;
    }

    private boolean hasAny(Object values) {
        for (Object value : Elements.of(values)) {
            if (has(java.util.Objects.requireNonNull(actual), value)) {
                return true;
            }
        }
        return false;
    }

    public final void containsAnyOf(Object first, Object second, Object... rest) {
        assert hasAny(join(first, second, rest));
    }

    public final void containsAnyIn(Iterable<?> values) {
        assert hasAny(values);
    }

    public final void containsNoneOf(Object first, Object second, Object... rest) {
        assert !hasAny(join(first, second, rest));
    }

    public final void containsNoneIn(Iterable<?> values) {
        assert !hasAny(values);
    }

    private Ordered atLeast(Object[] values) {
        Values.Group group = group();
        assert group.hasEach(values);
        return new Order(() -> group.hasInOrder(values));
    }

    public final Ordered containsAtLeast(Object first, Object second, Object... rest) {
        return atLeast(join(first, second, rest));
    }

    public final Ordered containsAtLeastElementsIn(Iterable<?> values) {
        return atLeast(Elements.of(values));
    }

    public final Ordered containsAllOf(Object first, Object second, Object... rest) {
        return atLeast(join(first, second, rest));
    }

    public final Ordered containsAllIn(Iterable<?> values) {
        return atLeast(Elements.of(values));
    }

    public final Ordered containsExactly(Object... values) {
        return containsExactlyElementsIn(values == null ? new Object[1] : values);
    }

    public final Ordered containsExactlyElementsIn(Iterable<?> values) {
        return containsExactlyElementsIn(Elements.of(values));
    }

    public final Ordered containsExactlyElementsIn(Object[] values) {
        Values.Group group = group();
        assert group.isPermutationOf(values);
        return new Order(() -> group.is(values));
    }

    public final void isInOrder() {
        assert group().isSorted(0);
    }

    public final void isInStrictOrder() {
        assert group().isSorted(-1);
    }

    public final void isOrdered() {
        isInOrder();
    }

    public final void isStrictlyOrdered() {
        isInStrictOrder();
    }

    static final class Order implements Ordered {
        private final java.util.function.BooleanSupplier holds;

        Order(java.util.function.BooleanSupplier holds) {
            this.holds = holds;
        }

        @Override
        public void inOrder() {
            assert holds.getAsBoolean();
        }
    }
}
