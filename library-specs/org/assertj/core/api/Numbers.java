package org.assertj.core.api;

import fctd.assertions.Values;
import fctd.runners.Mirror;
import org.assertj.core.data.Offset;

/** The assertions on numbers. Each type has its own `isEqualTo`, since any other argument is boxed and so unequal. */
public final class Numbers {
    private Numbers() {}

    public abstract static class Whole<SELF extends Whole<SELF, T>, T> extends AbstractComparableAssert<SELF, T> {
        Whole(T actual) {
            super(actual, Whole.class);
        }

        private long value() {
            return Values.whole(present());
        }

        final SELF equal(long other, boolean isWanted) {
            return check((actual != null && value() == other) == isWanted);
        }

        public SELF isLessThan(long other) {
            return check(value() < other);
        }

        public SELF isLessThanOrEqualTo(long other) {
            return check(value() <= other);
        }

        public SELF isGreaterThan(long other) {
            return check(value() > other);
        }

        public SELF isGreaterThanOrEqualTo(long other) {
            return check(value() >= other);
        }

        public SELF isZero() {
            return check(value() == 0);
        }

        public SELF isNotZero() {
            return check(value() != 0);
        }

        public SELF isOne() {
            return check(value() == 1);
        }

        public SELF isPositive() {
            return isGreaterThan(0);
        }

        public SELF isNegative() {
            return isLessThan(0);
        }

        public SELF isNotNegative() {
            return isGreaterThanOrEqualTo(0);
        }

        public SELF isNotPositive() {
            return isLessThanOrEqualTo(0);
        }

        public SELF isEven() {
            return check(value() % 2 == 0);
        }

        public SELF isOdd() {
            return check(value() % 2 != 0);
        }
    }

    public static final class OfInt extends Whole<OfInt, Integer> {
        OfInt(Integer actual) {
            super(actual);
        }

        public OfInt isEqualTo(int expected) {
            return equal(expected, true);
        }

        /** Earlier releases box it. */
        public OfInt isEqualTo(long expected) {
            return equal(expected, true).check(Mirror.either());
        }

        public OfInt isNotEqualTo(int other) {
            return equal(other, false);
        }
    }

    public static final class OfLong extends Whole<OfLong, Long> {
        OfLong(Long actual) {
            super(actual);
        }

        public OfLong isEqualTo(long expected) {
            return equal(expected, true);
        }

        public OfLong isNotEqualTo(long other) {
            return equal(other, false);
        }
    }

    public static final class OfShort extends Whole<OfShort, Short> {
        OfShort(Short actual) {
            super(actual);
        }

        public OfShort isEqualTo(short expected) {
            return equal(expected, true);
        }

        public OfShort isNotEqualTo(short other) {
            return equal(other, false);
        }
    }

    public static final class OfByte extends Whole<OfByte, Byte> {
        OfByte(Byte actual) {
            super(actual);
        }
    }

    public static final class OfChar extends Whole<OfChar, Character> {
        OfChar(Character actual) {
            super(actual);
        }
    }

    /** Releases differ on whether two zeros are equal, and whether NaN equals itself. */
    public abstract static class Real<SELF extends Real<SELF, T>, T extends Number> extends AbstractAssert<SELF, T> {
        Real(T actual) {
            super(actual, Real.class);
        }

        final double value() {
            return present().doubleValue();
        }

        final SELF equal(double other, boolean isWanted) {
            return check((actual != null && Values.oneOf(value() == other, Double.compare(value(), other) == 0))
                == isWanted);
        }

        final SELF less(double left, double right, boolean orEqual) {
            int order = Double.compare(left, right);
            return check(Values.oneOf(left < right || (orEqual && left == right), order < 0
                || (orEqual && order == 0)));
        }

        /** Some releases subtract in decimal, so a difference near the offset is left open. */
        final SELF close(double expected, Offset<T> offset, double precision) {
            double most = offset.value.doubleValue();
            double apart = Math.abs(value() - expected);
            double slack = precision * (Math.abs(value()) + Math.abs(expected) + most);
            if (value() == expected && value() != 0) {
                return myself;
            }
            return check(Values.isFinite(apart) ? Values.oneOf(apart + slack < most, apart - slack <= most)
                : Mirror.either());
        }

        public SELF isNaN() {
            return check(value() != value());
        }

        public SELF isNotNaN() {
            return check(value() == value());
        }

        public SELF isZero() {
            return equal(0, true);
        }

        public SELF isNotZero() {
            return isNotNull().equal(0, false);
        }

        public SELF isPositive() {
            return less(0, value(), false);
        }

        public SELF isNegative() {
            return less(value(), 0, false);
        }
    }

    public static final class OfDouble extends Real<OfDouble, Double> {
        OfDouble(Double actual) {
            super(actual);
        }

        public OfDouble isEqualTo(double expected) {
            return equal(expected, true);
        }

        public OfDouble isNotEqualTo(double other) {
            return equal(other, false);
        }

        public OfDouble isLessThan(double other) {
            return less(value(), other, false);
        }

        public OfDouble isLessThanOrEqualTo(double other) {
            return less(value(), other, true);
        }

        public OfDouble isGreaterThan(double other) {
            return less(other, value(), false);
        }

        public OfDouble isGreaterThanOrEqualTo(double other) {
            return less(other, value(), true);
        }

        public OfDouble isCloseTo(double expected, Offset<Double> offset) {
            return close(expected, offset, 1e-15);
        }

        public OfDouble isEqualTo(double expected, Offset<Double> offset) {
            return isCloseTo(expected, offset);
        }
    }

    public static final class OfFloat extends Real<OfFloat, Float> {
        OfFloat(Float actual) {
            super(actual);
        }

        public OfFloat isEqualTo(float expected) {
            return equal(expected, true);
        }

        public OfFloat isNotEqualTo(float other) {
            return equal(other, false);
        }

        public OfFloat isLessThan(float other) {
            return less(value(), other, false);
        }

        public OfFloat isLessThanOrEqualTo(float other) {
            return less(value(), other, true);
        }

        public OfFloat isGreaterThan(float other) {
            return less(other, value(), false);
        }

        public OfFloat isGreaterThanOrEqualTo(float other) {
            return less(other, value(), true);
        }

        public OfFloat isCloseTo(float expected, Offset<Float> offset) {
            return close(expected, offset, 1e-6);
        }

        public OfFloat isEqualTo(float expected, Offset<Float> offset) {
            return isCloseTo(expected, offset);
        }
    }
}
