package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsEqual extends org.hamcrest.CoreMatchers {
    private IsEqual() {}
}
