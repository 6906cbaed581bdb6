package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsNot extends org.hamcrest.CoreMatchers {
    private IsNot() {}
}
