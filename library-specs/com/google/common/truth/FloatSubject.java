package com.google.common.truth;

import fctd.assertions.Values;

public final class FloatSubject extends ComparableSubject<Float> {
    FloatSubject(Float actual) {
        super(actual);
    }

    @Override
    public FloatSubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    private float value() {
        return (Float) present();
    }

    public final class Tolerance {
        private final float most;
        private final boolean isWithin;

        Tolerance(float most, boolean isWithin) {
            this.most = most;
            this.isWithin = isWithin;
        }

        /** A value that is not finite is neither near nor far. */
        public void of(float expected) {
            float value = (Float) actual;
            if (!Values.isFinite(most) || Float.compare(most, 0) < 0) {
                throw new IllegalArgumentException();
            }
            assert Values.isFinite(value) && Values.isFinite(expected) && Math.abs(value - expected) <= most
                == isWithin;
        }
    }

    public Tolerance isWithin(float tolerance) {
        return new Tolerance(tolerance, true);
    }

    public Tolerance isNotWithin(float tolerance) {
        return new Tolerance(tolerance, false);
    }

    public void isZero() {
        assert value() == 0;
    }

    public void isNonZero() {
        assert value() != 0;
    }

    public void isNaN() {
        assert value() != value();
    }

    public void isNotNaN() {
        assert value() == value();
    }

    public void isFinite() {
        assert Values.isFinite(value());
    }

    public void isPositiveInfinity() {
        assert value() == Float.POSITIVE_INFINITY;
    }

    public void isNegativeInfinity() {
        assert value() == Float.NEGATIVE_INFINITY;
    }

    public void isGreaterThan(int other) {
        isGreaterThan((Float) (float) other);
    }

    public void isLessThan(int other) {
        isLessThan((Float) (float) other);
    }

    public void isAtLeast(int other) {
        isAtLeast((Float) (float) other);
    }

    public void isAtMost(int other) {
        isAtMost((Float) (float) other);
    }
}
