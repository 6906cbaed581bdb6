package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class StringContains extends org.hamcrest.CoreMatchers {
    private StringContains() {}
}
