package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class Is extends org.hamcrest.CoreMatchers {
    private Is() {}
}
