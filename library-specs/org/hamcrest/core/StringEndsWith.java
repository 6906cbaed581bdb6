package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class StringEndsWith extends org.hamcrest.CoreMatchers {
    private StringEndsWith() {}
}
