package com.google.common.truth;

import fctd.assertions.Values;

public final class DoubleSubject extends ComparableSubject<Double> {
    DoubleSubject(Double actual) {
        super(actual);
    }

    @Override
    public DoubleSubject named(String format, Object... arguments) {
        name(format, arguments);
        return this;
    }

    private double value() {
        return (Double) present();
    }

    public final class Tolerance {
        private final double most;
        private final boolean isWithin;

        Tolerance(double most, boolean isWithin) {
            this.most = most;
            this.isWithin = isWithin;
        }

        /** A value that is not finite is neither near nor far. */
        public void of(double expected) {
            double value = (Double) actual;
            if (!Values.isFinite(most) || Double.compare(most, 0) < 0) {
                throw new IllegalArgumentException();
            }
            assert Values.isFinite(value) && Values.isFinite(expected) && Math.abs(value - expected) <= most
                == isWithin;
        }
    }

    public Tolerance isWithin(double tolerance) {
        return new Tolerance(tolerance, true);
    }

    public Tolerance isNotWithin(double tolerance) {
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
        assert value() == Double.POSITIVE_INFINITY;
    }

    public void isNegativeInfinity() {
        assert value() == Double.NEGATIVE_INFINITY;
    }

    public void isGreaterThan(int other) {
        isGreaterThan((Double) (double) other);
    }

    public void isLessThan(int other) {
        isLessThan((Double) (double) other);
    }

    public void isAtLeast(int other) {
        isAtLeast((Double) (double) other);
    }

    public void isAtMost(int other) {
        isAtMost((Double) (double) other);
    }
}
