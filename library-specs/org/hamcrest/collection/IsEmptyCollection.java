package org.hamcrest.collection;

/** Only its static methods are modelled. */
public final class IsEmptyCollection extends org.hamcrest.Matchers {
    private IsEmptyCollection() {}
}
