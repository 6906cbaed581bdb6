package org.assertj.core.api;

import fctd.assertions.Values;
import fctd.runners.Elements;
import fctd.runners.Mirror;
import java.util.Collection;

/** What iterables and arrays of all kinds share. The values that a method takes may be either. */
public abstract class GroupAssert<SELF extends GroupAssert<SELF, ACTUAL>, ACTUAL> extends AbstractAssert<SELF, ACTUAL> {
    GroupAssert(ACTUAL actual) {
        super(actual, GroupAssert.class);
    }

    final Values.Group group() {
        return new Values.Group(present(), Values::areEqual);
    }

    private int size() {
        return present() instanceof Collection<?> all ? all.size() : group().elements.length;
    }

    /** Releases differ on what a list of no values means. */
    static Object[] some(Object given) {
        Object[] values = Elements.of(given);
        if (values.length == 0) {
            throw Mirror.unsupported("a list of no values");
        }
        return values;
    }

    public void isEmpty() {
        hasSize(0);
    }

    public void isNullOrEmpty() {
        assert actual == null || size() == 0;
    }

    public SELF isNotEmpty() {
        return hasSizeGreaterThan(0);
    }

    public SELF hasSize(int size) {
        return check(size() == size);
    }

    public SELF hasSizeGreaterThan(int size) {
        return check(size() > size);
    }

    public SELF hasSizeLessThan(int size) {
        return check(size() < size);
    }

    public SELF hasSameSizeAs(Object other) {
        return hasSize(Elements.of(other).length);
    }

    public SELF doesNotHaveDuplicates() {
        return check(!group().hasDuplicates());
    }

    public SELF isSorted() {
        for (Object element : group().elements) {
            assert element instanceof Comparable;
        }
        return check(group().isSorted(0));
    }

    final SELF all(Object values) {
        return check(group().hasAll(some(values)));
    }

    final SELF none(Object values) {
        return check(!group().hasAny(some(values)));
    }

    final SELF only(Object values) {
        return all(values).check(new Values.Group(values, Values::areEqual).hasAll(group().elements));
    }

    final SELF exactly(Object values) {
        return check(group().is(Elements.of(values)));
    }

    final SELF inAnyOrder(Object values) {
        return check(group().isPermutationOf(Elements.of(values)));
    }

    final SELF starting(Object values) {
        return check(group().hasAt(some(values), 0));
    }

    final SELF ending(Object values) {
        Values.Group group = group();
        return check(group.hasAt(some(values), group.elements.length - some(values).length));
    }
}
