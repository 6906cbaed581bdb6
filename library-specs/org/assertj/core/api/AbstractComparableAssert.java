package org.assertj.core.api;

import fctd.assertions.Values;

public abstract class AbstractComparableAssert<SELF extends AbstractComparableAssert<SELF, T>, T>
        extends AbstractAssert<SELF, T> {
    protected AbstractComparableAssert(T actual, Class<?> selfType) {
        super(actual, selfType);
    }

    int compareWith(T other) {
        return Values.compare(present(), other);
    }

    public SELF isEqualByComparingTo(T other) {
        return check(Values.compare(present(), other) == 0);
    }

    public SELF isNotEqualByComparingTo(T other) {
        return check(Values.compare(present(), other) != 0);
    }

    /** Some releases ask `equals` as well as `compareTo`. */
    private boolean isAbove(T other, int sign, boolean orEqual) {
        int order = compareWith(other);
        return order == 0 ? Values.oneOf(orEqual, orEqual == actual.equals(other)) : order > 0 == sign > 0;
    }

    public SELF isLessThan(T other) {
        return check(isAbove(other, -1, false));
    }

    public SELF isLessThanOrEqualTo(T other) {
        return check(isAbove(other, -1, true));
    }

    public SELF isGreaterThan(T other) {
        return check(isAbove(other, 1, false));
    }

    public SELF isGreaterThanOrEqualTo(T other) {
        return check(isAbove(other, 1, true));
    }

    private SELF isInside(T start, T end, boolean isClosed) {
        if (Values.compare(start, end) > (isClosed ? 0 : -1)) {
            throw new IllegalArgumentException();
        }
        return check(isAbove(start, 1, isClosed) && isAbove(end, -1, isClosed));
    }

    public SELF isBetween(T start, T end) {
        return isInside(start, end, true);
    }

    public SELF isStrictlyBetween(T start, T end) {
        return isInside(start, end, false);
    }
}
