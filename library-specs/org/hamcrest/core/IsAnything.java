package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsAnything extends org.hamcrest.CoreMatchers {
    private IsAnything() {}
}
