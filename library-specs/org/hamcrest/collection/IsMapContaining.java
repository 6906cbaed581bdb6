package org.hamcrest.collection;

/** Only its static methods are modelled. */
public final class IsMapContaining extends org.hamcrest.Matchers {
    private IsMapContaining() {}
}
