package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsNull extends org.hamcrest.CoreMatchers {
    private IsNull() {}
}
