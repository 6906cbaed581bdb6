package org.hamcrest.number;

/** Only its static methods are modelled. */
public final class IsCloseTo extends org.hamcrest.Matchers {
    private IsCloseTo() {}
}
