package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class AllOf extends org.hamcrest.CoreMatchers {
    private AllOf() {}
}
