package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class StringStartsWith extends org.hamcrest.CoreMatchers {
    private StringStartsWith() {}
}
