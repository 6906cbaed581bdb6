package org.hamcrest.core;

/** Only its static methods are modelled. */
public final class IsIterableContaining extends org.hamcrest.CoreMatchers {
    private IsIterableContaining() {}
}
