package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsInstanceOf extends org.hamcrest.CoreMatchers {
    private IsInstanceOf() {}
}
