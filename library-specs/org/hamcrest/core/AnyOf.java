package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class AnyOf extends org.hamcrest.CoreMatchers {
    private AnyOf() {}
}
