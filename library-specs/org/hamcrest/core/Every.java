package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class Every extends org.hamcrest.CoreMatchers {
    private Every() {}
}
