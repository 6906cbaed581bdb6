package org.hamcrest.number;

/** Only its static methods are modelled. */
public final class OrderingComparison extends org.hamcrest.Matchers {
    private OrderingComparison() {}
}
